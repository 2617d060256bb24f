from rest_framework import serializers

from rosters.common.api.fields import IdField
from squads.models import Event


def detail(name: str, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(source=f"details.{name}", required=False, help_text=help_text)


class EventSerializer(serializers.Serializer):
    """It has the ids of what it is about. Read those for their present state."""

    kind = serializers.ChoiceField(Event.Kind.choices, help_text="Skip any kind that you do not know.")
    at = serializers.DateTimeField(source="created_at", help_text="When it happened.")
    night = detail("night", "The night's id.")
    player = detail("player", "The id of the player whose answer changed. A pasted list names none.")
    answer = serializers.CharField(source="details.answer", required=False, help_text="`in` or `out`, if there is one.")
    promoted = serializers.ListField(
        source="details.promoted",
        child=serializers.IntegerField(),
        required=False,
        help_text="The ids of the players whom this took off the waiting list.",
    )
    lineup = detail("lineup", "The id of the line-up that was published.")
    draw = detail("draw", "The id of the draw that was published.")
    revision = detail("revision", "The number of the teams' revision, from 1.")
    result = detail("result", "The result's id.")
    scoreboard = detail("scoreboard", "The scoreboard's id.")
    sync = detail("sync", "The sync's id.")


class CursorSerializer(serializers.Serializer):
    after = serializers.IntegerField(
        min_value=0,
        max_value=IdField().max_value,
        required=False,
        help_text="The `cursor` of the last reply. Without it you get no events, only the present cursor.",
    )


class FeedSerializer(serializers.Serializer):
    events = EventSerializer(many=True, help_text="Oldest first, and 200 at most: ask again until it is empty.")
    cursor = serializers.CharField(help_text="Send it as `after` next time.")
