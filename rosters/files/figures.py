"""What a player did in one game, as a replay or a results file gives it."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

MAX_FIGURE = 10_000_000
MAX_MINUTES = 24 * 60
MAX_CHAMPION = 40


class Figures(NamedTuple):
    """`role` is TOP, JUNGLE, MID, BOT, SUPPORT or empty."""

    role: str = ""
    champion: str = ""
    kills: int | None = None
    deaths: int | None = None
    assists: int | None = None
    cs: int | None = None
    gold: int | None = None
    damage: int | None = None
    vision: int | None = None


NUMBERS = Figures._fields[2:]


def game_digest(winners: Iterable[Figures | None], losers: Iterable[Figures | None]) -> str:
    """Tells one game from every other, or is empty if figures are missing. It leaves out names, ids and the game's
    length, since the formats disagree on those."""
    teams = [
        [(seat.kills, seat.deaths, seat.assists, seat.gold, seat.damage) if seat else (None,) for seat in team]
        for team in (winners, losers)
    ]
    seats = [seat for team in teams for seat in team]
    if any(None in seat for seat in seats) or not any(map(any, seats)):
        return ""
    return hashlib.sha256(repr([sorted(team) for team in teams]).encode()).hexdigest()
