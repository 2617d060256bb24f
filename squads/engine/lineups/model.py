"""What a scoring model is: a way to price a player's five seats, and the weights of an objective."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from squads.engine.lineups.facts import ROLES, PlayerFacts

SeatKind = Literal["main", "off-role", "offered", "autofill", "guess"]


@dataclass(frozen=True)
class Part:
    """One labelled term of a score or an objective."""

    label: str
    value: float
    weight: float

    @property
    def contribution(self) -> float:
        return self.value * self.weight


@dataclass(frozen=True)
class RoleScore:
    parts: tuple[Part, ...]
    games: int
    uncertainty: float = 0.0  # One standard deviation, in points. Classic has none.

    @property
    def value(self) -> float:
        return sum(part.contribution for part in self.parts)


@dataclass(frozen=True)
class Placement:
    """One player in one role."""

    key: str
    role: str
    score: float
    kind: SeatKind
    refused: bool = False
    comfort_cost: float = 0.0
    uncertainty: float = 0.0


@dataclass(frozen=True)
class Candidate:
    key: str
    main_role: str | None
    seats: tuple[Placement, ...]  # In the order of ROLES.

    def seat(self, role: str) -> Placement:
        return self.seats[ROLES.index(role)]


@dataclass(frozen=True)
class Model:
    """Weights are in points of the gap between the two teams' totals."""

    name: str
    candidate: Callable[[PlayerFacts], Candidate]
    gap_cap: float  # A gap wider than this costs no more.
    spread_weight: float
    lane_weight: float
    comfort_weight: float
    comfort_label: str
    autofill_is_last_resort: bool
