"""A game as a results file describes it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

# Labels that name a side of the map or pitch, the first side first.
SIDES = (("blue", "red"), ("home", "away"), ("100", "200"))


class Seat(NamedTuple):
    name: str
    rank_points: int | None = None


class Team(NamedTuple):
    label: str
    players: tuple[Seat, ...]
    score: float | None = None


@dataclass(frozen=True)
class Game:
    """`winner` is the index of a team, or None for a tie. `played_at` is naive unless the file gave a time zone."""

    key: str
    played_at: datetime | None
    teams: tuple[Team, Team]
    winner: int | None
    line: int = field(default=0, compare=False)

    @property
    def sided(self) -> bool:
        return are_sides(self.teams[0].label, self.teams[1].label)


def are_sides(first_label: str, second_label: str) -> bool:
    return (first_label.casefold(), second_label.casefold()) in SIDES
