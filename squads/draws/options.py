"""The choices behind a draw, and the bounds on its work. Needs no Django settings."""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from squads.engine.draws import Measure, Sizes, plan_sizes

MAX_SEED = 2**53 - 1  # the largest that JavaScript keeps exactly
NEW_SEEDS = 10**9
MAX_RULES = 200
MAX_RULE_PEOPLE = 100
MAX_ATTRIBUTES = 20
MAX_TEAM_NAME_LENGTH = 40
MAX_REMEMBERED_SPLITS = 50
MAX_REMEMBERED_SEATS = 50_000

MODES = {"balanced": "Balanced by rating", "random": "Random"}
MEASURES = {"average": "Team average", "total": "Team total"}
CAPTAINS = {"none": "No captains", "random": "Random", "strongest": "Strongest of each team"}
NAMES = {
    "numbers": "Numbers",
    "colors": "Colors",
    "animals": "Animals",
    "planets": "Planets",
    "greek": "Greek Letters",
    "generated": "Generated names",
}


def new_seed() -> int:
    return secrets.randbelow(NEW_SEEDS)


@dataclass(frozen=True)
class Options:
    """Give either `teams` or `size`. With `substitutes` the teams are full, and the rest sit out by lot.

    `mix` and `not_alone` name attributes. `fresh` matters only in a league, which has earlier teams to be fresh from.
    In a total, everyone counts for their rating and `head_worth`. Draws store these, so a new one needs a default.
    """

    teams: int | None = None
    size: int | None = None
    substitutes: bool = False
    mode: Literal["balanced", "random"] = "balanced"
    measure: Measure = "average"
    captains: Literal["none", "random", "strongest"] = "none"
    names: str = "numbers"
    seed: int = field(default_factory=new_seed)
    mix: tuple[str, ...] = ()
    not_alone: tuple[str, ...] = ()
    spread_positions: bool = False
    fresh: bool = True
    head_worth: float = 0

    def sizes(self, people: int, reserves: int = 0) -> Sizes:
        return plan_sizes(people, self.teams, self.size, self.substitutes, reserves)


def splits_remembered(people: int) -> int:
    """How many of the latest splits a re-roll steers clear of."""
    return min(MAX_REMEMBERED_SPLITS, MAX_REMEMBERED_SEATS // people)
