"""For every call that takes a list as text or a file: corrections on the way in, what was read on the way out."""

from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import CountedDict
from rosters.files import MAX_PEOPLE, Corrections, Meaning, Status

MAX_COLUMNS = 200


class CorrectionsSerializer(serializers.Serializer):
    """A base class. Its `validate` calls `pop_corrections`."""

    columns = CountedDict(
        child=serializers.ChoiceField([each.value for each in Meaning]),
        max_length=MAX_COLUMNS,
        required=False,
        help_text="What a table's columns hold, by heading or by number from 1.",
    )
    lines = CountedDict(
        child=serializers.BooleanField(),
        max_length=MAX_PEOPLE,
        required=False,
        help_text="By line number from 1: true reads the line as a person, and false leaves it out.",
    )
    statuses = CountedDict(
        child=serializers.ChoiceField([each.value for each in Status]),
        max_length=MAX_PEOPLE,
        required=False,
        help_text="By name: whether they play.",
    )

    @staticmethod
    def pop_corrections(attrs: dict[str, Any]) -> Corrections:
        return Corrections(attrs.pop("columns", {}), attrs.pop("lines", {}), attrs.pop("statuses", {}))


class ReadColumnSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="The column's number, from 1.")
    heading = serializers.CharField(allow_blank=True)
    meaning = serializers.CharField(help_text=f"One of {', '.join(Meaning)}.")


class LeftOutLineSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    text = serializers.CharField(allow_blank=True, help_text="The line as it was written.")
    reason = serializers.CharField(help_text="What it was taken for.")


class ReadingSerializer(serializers.Serializer):
    """How the list was read. The reply's `notes` say the same in sentences."""

    columns = ReadColumnSerializer(many=True, help_text="Empty unless the list is a table.")
    left_out = LeftOutLineSerializer(many=True, help_text="The lines that were not read as people.")
    reserves = serializers.ListField(child=serializers.CharField(), help_text="In their order.")
    out = serializers.ListField(child=serializers.CharField(), help_text="Listed, but not playing.")
