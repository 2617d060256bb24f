from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from riot_sync import keys
from riot_sync.models import Sync


@extend_schema_field({"type": "string", "enum": Sync.State.values})
class SyncStateField(serializers.CharField):
    """Spelt out in place, so that the schema's other fields called "state" keep their names."""


class SyncSerializer(serializers.ModelSerializer):
    state = SyncStateField(help_text="How far it has come.")
    problem = serializers.CharField(help_text="Why it failed, in plain words; otherwise empty.")
    seconds_left = serializers.IntegerField(allow_null=True, help_text="An estimate, while it runs.")

    class Meta:
        model = Sync
        fields = [
            *("id", "state", "problem", "created_at", "finished_at"),
            *("matches_read", "matches_left", "matches_postponed", "seconds_left"),
        ]


class TrackedAccountSerializer(serializers.Serializer):
    player = serializers.IntegerField(source="player_id")
    riot_id = serializers.CharField(source="account.riot_id")
    platform = serializers.CharField(source="account.platform", help_text="Empty until a sync has looked it up.")
    is_imported = serializers.BooleanField(source="account.is_imported")
    problem = serializers.CharField(source="account.problem", help_text="In plain words; empty if there is none.")


class NewRiotKeySerializer(serializers.Serializer):
    key = serializers.CharField(
        max_length=keys.MAX_KEY_LENGTH,
        write_only=True,
        help_text="An API key from Riot's developer portal. It is never given back.",
    )


class RiotKeyStatusSerializer(serializers.Serializer):
    is_working = serializers.BooleanField(help_text="There is a key, and Riot has not refused it.")
    summary = serializers.CharField(help_text="The key's state, in a sentence.")
    saved_at = serializers.DateTimeField(allow_null=True, help_text="Null unless a key was saved on the site.")
