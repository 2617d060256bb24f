"""Teams as anyone may see them, on the public page, in a chat or on the wall: no scores, ratings or tags."""

from collections.abc import Sequence
from typing import NamedTuple

from squads.models import Revision, Seat, TeamSheet

CAPTAIN = "Captain"


class Named(NamedTuple):
    name: str
    label: str = ""  # a role, or CAPTAIN


class Group(NamedTuple):
    name: str
    people: Sequence[Named]
    is_bench: bool = False


def public_groups(revision: Revision) -> list[Group]:
    """The teams and then the bench, if any."""
    captains = _captains(revision)

    def named(seats: Sequence[Seat]) -> list[Named]:
        # A draw's seats are sorted by name, in case their order follows the ratings.
        ordered = sorted(seats, key=lambda seat: "" if seat.role else seat.player.name.casefold())
        return [Named(seat.player.name, CAPTAIN if seat.number in captains else seat.role.title()) for seat in ordered]

    teams = [Group(name, named(team)) for name, team in zip(revision.team_names, revision.teams, strict=True)]
    bench = [Named(seat.player.name) for seat in revision.bench]
    return [*teams, Group("Sitting out", bench, is_bench=True)] if bench else teams


def _captains(revision: Revision) -> set[int]:
    """Their seats. Those who were chosen as the strongest are kept back where the league hides its ratings."""
    sheet = revision.sheet
    if sheet.kind != TeamSheet.Kind.DRAW or not (captains := revision.outcome["captains"]):
        return set()
    hides_ratings = not (sheet.league.is_lol or sheet.league.ratings_visible)
    return set() if hides_ratings and revision.inputs["options"]["captains"] == "strongest" else set(captains)
