"""What is known about a player, before any model has scored it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

ROLES = ("TOP", "JUNGLE", "MID", "BOT", "SUPPORT")
LADDER_POINTS_PER_TIER = 400
MASTER = 2800

RankSource = Literal["solo", "flex", "entered", "league", "middle"]
Rank = tuple[float, RankSource]


def guessed_rank(known: Sequence[float]) -> Rank:
    """For someone without a rank, in a league whose other players have these."""
    return (fmean(known), "league") if known else (MASTER / 2, "middle")


@dataclass(frozen=True)
class RoleRecord:
    """A player's averages in one role. The two rates run from 0 to 1."""

    games: int
    win_rate: float
    kda: float
    kill_participation: float
    damage_per_minute: float
    champion_pool: int


@dataclass(frozen=True)
class PlayerFacts:
    key: str
    rank: float  # Ladder points, running on past Master.
    rank_source: RankSource
    form: float = 0.0
    roles: Mapping[str, RoleRecord] = field(default_factory=dict)
    stated_main: str | None = None
    offered: frozenset[str] = frozenset()
    refused: frozenset[str] = frozenset()
    learned: float = 0.0  # Logits that the league's own results add to the prior.
    learned_sd: float | None = None

    @property
    def games(self) -> int:
        return sum(record.games for record in self.roles.values())

    def games_in(self, role: str) -> int:
        return self.roles[role].games if role in self.roles else 0

    @property
    def most_played(self) -> str | None:
        return max(ROLES, key=self.games_in) if self.games else None

    @property
    def main_role(self) -> str | None:
        return self.stated_main or self.most_played

    @property
    def stated_homes(self) -> frozenset[str]:
        """Where the player says they belong: their main role, or else the roles they offered."""
        return frozenset({self.stated_main}) if self.stated_main else self.offered
