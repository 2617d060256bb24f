"""How well each player of a League of Legends team did, against their team-mates and allowing for their role."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple, Self

import numpy as np

from squads.engine.belief import Floats, Indexes
from squads.engine.lineups.facts import ROLES


class Figure(StrEnum):
    GOLD = "gold"
    DAMAGE = "damage"
    KDA = "KDA"
    VISION = "vision"
    KILL_PARTICIPATION = "kill participation"


# A row for each of `ROLES`, and a column for each figure and then CS, which only helps to tell the roles apart: the
# logarithm of the figure less the team's mean of those, as it usually is in real custom games.
USUAL = np.array(
    [
        [0.04, 0.15, -0.20, -0.35, -0.25, 0.40],
        [0.02, -0.15, 0.05, 0.05, 0.10, 0.20],
        [0.06, 0.25, 0.05, -0.20, 0.00, 0.40],
        [0.16, 0.30, 0.10, -0.30, 0.05, 0.50],
        [-0.28, -0.55, 0.00, 0.80, 0.10, -1.50],
    ]
)
# How far each figure strays from that, as a standard deviation. Top laners play most on their own, and stray furthest.
SPREADS = np.outer([1.2, 0.9, 0.9, 1.1, 1.0], [0.11, 0.3, 0.45, 0.27, 0.25, 0.25])
# So that one freak figure cannot outweigh the rest.
MOST_DEVIATIONS = 3


class StatLine(NamedTuple):
    """One seat's figures, of which any may be unknown."""

    role: str = ""
    kills: int | None = None
    deaths: int | None = None
    assists: int | None = None
    cs: int | None = None
    gold: int | None = None
    damage: int | None = None
    vision: int | None = None

    @classmethod
    def of(cls, source: object) -> Self:
        """From anything with these attributes."""
        return cls._make(attrgetter(*cls._fields)(source))


class Performance(NamedTuple):
    """`score` is 0 for an ordinary game in the role, and about 1 for a very good one. `reason` added most to it."""

    score: float
    reason: Figure


def performances(team: Sequence[StatLine], figures: Sequence[Figure] = tuple(Figure)) -> list[Performance] | None:
    """One for each seat, from those of these figures that the whole team has. None without any, or without five seats.

    Seats without a role are given the ones that fit their figures best.
    """
    if len(team) != len(ROLES):
        return None
    logs = np.log(_amounts(team))
    is_known = logs.max(axis=0) > logs.min(axis=0)  # One that is alike for all five, such as zero, was not recorded.
    known = [(column, figure) for column, figure in enumerate(Figure) if is_known[column] and figure in figures]
    if not known:
        return None
    castings = _castings(tuple(line.role for line in team))
    by_casting = np.where(is_known, logs - logs.mean(axis=0) - USUAL[castings], 0) / SPREADS[castings]
    best = by_casting[np.square(by_casting).sum(axis=(1, 2)).argmin()]
    columns, names = zip(*known, strict=True)
    deviations = best[:, columns].clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
    return [Performance(sum(seat) / len(seat), names[seat.index(max(seat))]) for seat in deviations.tolist()]


def _amounts(team: Sequence[StatLine]) -> Floats:
    """A row for each seat, and the columns of `USUAL`: positive, or NaN if unknown."""
    kills, deaths, assists, cs, gold, damage, vision = np.array([line[1:] for line in team], np.float64).T
    takedowns = kills + assists + 1
    return np.array([gold + 1, damage + 1, takedowns / (deaths + 1), vision + 1, takedowns, cs + 1]).T


@lru_cache
def _castings(stated: tuple[str, ...]) -> Indexes:
    """Every way to give each seat a role of its own. A stated one stands, unless two seats claim it."""
    fixed = {seat: ROLES.index(role) for seat, role in enumerate(stated) if role in ROLES and stated.count(role) == 1}
    every_way = permutations(range(len(ROLES)))
    return np.array([roles for roles in every_way if all(roles[seat] == role for seat, role in fixed.items())])
