"""What waits for an admin's answer. Newcomers are answered on the night's card."""

from typing import NamedTuple

from django.urls import reverse

from rosters.common.wording import counted
from rosters.leagues.services.claims import open_claims
from rosters.models import League
from squads.discord.app.services.joining import open_requests


class Waiting(NamedTuple):
    words: str
    url: str


def waiting_for(league: League) -> list[Waiting]:
    kinds = [
        (open_claims(league).count(), "member asks for their player", "members ask for their players", "members"),
        (
            open_requests(league).count(),
            "person asks to join from Discord",
            "people ask to join from Discord",
            "discord",
        ),
    ]
    if league.is_lol:
        unplaced = league.scoreboards.filter(result=None).count()
        kinds.append((unplaced, "scoreboard has a question", "scoreboards have questions", "scoreboards"))
    return [
        Waiting(counted(count, one, many), reverse(page, args=[league.slug]))
        for count, one, many, page in kinds
        if count
    ]
