"""The shape that a league's line-ups and draws share in REST, so that one piece of a bot's code reads both."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from rosters.common.links import public_url
from squads.models import Revision
from squads.sheets.chat import chat_text


class SheetSeatSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The player's id.")
    name = serializers.CharField()
    discord_id = serializers.CharField()
    role = serializers.CharField(help_text="Empty in a draw and on the bench.")
    captain = serializers.BooleanField()
    score = serializers.FloatField(
        required=False, allow_null=True, help_text="In a draw, the `rating`. A line-up's bench has none."
    )


class SheetSerializer(serializers.Serializer):
    """A base class. Each kind adds `teams`, `bench` and `substitutes`, with seats that extend the above."""

    id = serializers.IntegerField()
    kind = serializers.CharField(help_text="`lineup` or `draw`.")
    revision = serializers.IntegerField()
    public_url = serializers.CharField(help_text="Open to anyone; names and roles only.")
    chat_text = serializers.CharField()


def sheet_reply(revision: Revision, own: Mapping[str, Any], request: HttpRequest) -> dict[str, Any]:
    """Completes a kind's `own` reply, which has `teams` and `substitutes`. Any member may see a Discord ID."""
    discord_ids = {seat.player_id: seat.player.discord_id for seat in revision.seating}

    def seats(listed: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [
            {"role": "", "captain": False, **seat, "discord_id": discord_ids[seat["id"]]}
            | ({"score": seat["rating"]} if "rating" in seat else {})
            for seat in listed
        ]

    link, bench = public_url(revision.sheet.get_public_path(), request), seats(own["substitutes"])
    return {
        **own,
        "id": revision.sheet_id,
        "kind": revision.sheet.kind,
        "revision": revision.number,
        "teams": [team | {"players": seats(team["players"])} for team in own["teams"]],
        "bench": bench,
        "substitutes": bench,
        "public_url": link,
        "chat_text": chat_text(revision, link),
    }
