from typing import Any

from rest_framework import serializers

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.files import ENCODINGS, MAX_PEOPLE_BYTES
from rosters.players.reading_serializers import CorrectionsSerializer, ReadingSerializer


class PasteSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_TEXT_LENGTH, help_text="Riot IDs, lobby chat or an op.gg link.")


class PastedSerializer(serializers.Serializer):
    added = serializers.ListField(child=serializers.CharField(), help_text="The names of the new players.")
    linked = serializers.ListField(child=serializers.CharField(), help_text="Given to a namesake with no account.")
    known = serializers.ListField(child=serializers.CharField(), help_text="Those that the league had already.")
    unread = serializers.ListField(child=serializers.CharField(), help_text="The lines in which no Riot ID was found.")
    sync = serializers.IntegerField(allow_null=True, help_text="The id of the sync that fetches their games.")


class PlayerImportSerializer(CorrectionsSerializer):
    text = serializers.CharField(
        required=False,
        max_length=MAX_PEOPLE_BYTES,
        trim_whitespace=False,
        help_text="A list as one would paste it, in place of `file`.",
    )
    file = serializers.FileField(required=False, help_text="CSV, text or .xlsx, in a multipart request.")
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False, help_text="Of a file that is not Unicode.")
    number_repeats = serializers.BooleanField(default=False, help_text="Keep a second Emma as Emma (2).")
    roster = serializers.CharField(required=False, max_length=80, help_text="The name of a roster for all to join.")
    preview = serializers.BooleanField(default=False, help_text="Say what would happen, and save nothing.")
    seen = serializers.CharField(
        required=False, max_length=100, help_text="A preview's `version`, to import only if the changes are the same."
    )
    keep = serializers.BooleanField(default=False, help_text="Add what is new, and leave known players as they are.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "file" in attrs and attrs.get("text", "").strip():
            raise serializers.ValidationError({"file": "Send either text or a file."})
        corrections = self.pop_corrections(attrs)
        source = attrs["file"].read(MAX_PEOPLE_BYTES + 1) if "file" in attrs else attrs.get("text", "")
        return attrs | {"source": source, "corrections": corrections}


class ListedPersonSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    name = serializers.CharField()
    rating = serializers.FloatField(allow_null=True)
    tags = serializers.ListField(child=serializers.CharField())


class ImportChangeSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="Of the player or the roster.")
    player = serializers.IntegerField(
        allow_null=True, help_text="The player's id; null if the change is not to a known player."
    )
    what = serializers.ListField(child=serializers.CharField(), help_text="The changes, in words.")


class PlayersImportedSerializer(serializers.Serializer):
    added = serializers.IntegerField(help_text="How many players are new.")
    updated = serializers.IntegerField(help_text="How many known players were changed.")
    roster = serializers.IntegerField(allow_null=True)
    people = ListedPersonSerializer(many=True, help_text="Everyone in the list, as they were read.")
    notes = serializers.ListField(child=serializers.CharField())
    reading = ReadingSerializer(help_text="How the list was read.")
    changes = ImportChangeSerializer(many=True, help_text="Where the list differs from what the league had.")
    version = serializers.CharField(help_text="Send a preview's as `seen` to import just what it showed.")
