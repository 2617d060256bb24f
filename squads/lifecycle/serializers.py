from rest_framework import serializers

from rosters.accounts.serializers import MAX_PASSWORD_LENGTH
from squads.lifecycle.forms import MAX_TYPED_NAME
from squads.lifecycle.moving.importing import MAX_NAME


class LeagueDeletionSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_TYPED_NAME, help_text="The league's name, to confirm.")


class AccountDeletionSerializer(serializers.Serializer):
    password = serializers.CharField(
        max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, help_text="The username, for an account that has none."
    )


class LeagueImportSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="What `GET leagues/{slug}/export/` gave.")
    name = serializers.CharField(max_length=MAX_NAME, default="", allow_blank=True, help_text="By default, its own.")
