"""A game as a results file describes it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from rosters.files.figures import Figures

# Labels that name a side of the map or pitch, the first side first.
SIDES = (("blue", "red"), ("home", "away"), ("100", "200"))


class FilePlayer(NamedTuple):
    name: str
    rank_points: int | None = None
    figures: Figures | None = None


class FileTeam(NamedTuple):
    label: str
    players: tuple[FilePlayer, ...]
    score: float | None = None


@dataclass(frozen=True)
class FileGame:
    """`winner` is the index of a team, or None for a tie. `played_at` is naive unless the file gave a time zone.

    `key` is the file's own id for the game if it `has_id`, and otherwise the game's number among those of its date.
    """

    key: str
    played_at: datetime | None
    teams: tuple[FileTeam, FileTeam]
    winner: int | None
    line: int = field(default=0, compare=False)
    has_id: bool = True
    uid: str = ""  # The lasting identity that an export gives a game.
    minutes: float | None = None

    @property
    def sided(self) -> bool:
        return are_sides(self.teams[0].label, self.teams[1].label)


def are_sides(first_label: str, second_label: str) -> bool:
    return (first_label.casefold(), second_label.casefold()) in SIDES
