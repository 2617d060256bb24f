"""The balancing problem in machine integers, and the best split of it found so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import gcd, lcm
from statistics import median_low
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from .request import Measure

MAX_TOTAL = 2**50  # sums of weights stay exact as floats
MAX_SCALED_TOTAL = 2**61  # and fit 64 bits when scaled to values
NO_GAP = 2**62
COARSE_RATINGS, COARSE_TOTAL = 21, 20_000
CLUSTER_STEP = 15  # times the median step; evenly scattered ratings reach about a third of this

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Whole = TypeVar("Whole", int, Ints)
Window = tuple[int, int]  # the lowest and highest value that a team may have
Split = list[list[int]]
SplitKey = frozenset[frozenset[int]]


def split_key(teams: Iterable[Iterable[int]]) -> SplitKey:
    """The same for splits that differ only in which team is on which side."""
    return frozenset(map(frozenset, teams))


@dataclass(frozen=True)
class Problem:
    """A team's value is its total weight times `factor(size)`, which puts averages on a common denominator.

    One point of value is worth `unit` in ratings. Ratings too fine for 64 bits are rounded, which moves no gap
    by more than `error`.
    """

    weights: list[int]
    sizes: tuple[int, ...]  # largest first
    averaged: bool  # only when the sizes differ: otherwise totals rank splits just as averages do
    unit: Fraction
    error: Fraction

    @classmethod
    def of(cls, units: Sequence[int], denominator: int, sizes: Sequence[int], measure: Measure) -> Self:
        small, large = min(sizes), max(sizes)
        averaged = measure == "average" and small != large
        base = min(units) if averaged or small == large else 0  # a shift that moves every team alike
        step = gcd(*(unit - base for unit in units)) or 1
        limit = min(MAX_TOTAL, MAX_SCALED_TOTAL // (small * large)) // len(units)
        error = 0
        if max(units) - base > limit * step:
            step = (max(units) - base) // limit + 1
            error = step if measure == "average" else step * large
        per_team = lcm(small, large) if measure == "average" else 1
        return cls(
            weights=[(unit - base) // step for unit in units],
            sizes=tuple(sorted(sizes, reverse=True)),
            averaged=averaged,
            unit=Fraction(step, denominator * per_team),
            error=Fraction(error, denominator),
        )

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @cached_property
    def large_teams(self) -> int:
        """How many teams have one more player than the smallest."""
        return len(self.sizes) - self.sizes.count(self.sizes[-1])

    @cached_property
    def scale(self) -> int:
        return self.sizes[0] * self.sizes[-1] if self.averaged else 1

    @cached_property
    def is_coarse(self) -> bool:
        """Whether the ratings lie on a short scale, such as 1 to 10 in halves, with perhaps their mean among them."""
        return len(set(self.weights)) <= COARSE_RATINGS and self.total <= COARSE_TOTAL

    @cached_property
    def is_clustered(self) -> bool:
        """Whether some step from one rating to the next is far wider than most."""
        steps = sorted(high - low for low, high in pairwise(sorted(set(self.weights))))
        return bool(steps) and steps[-1] > CLUSTER_STEP * median_low(steps)

    @property
    def beyond_any_gap(self) -> int:
        return self.total * self.scale + 1

    def factor(self, size: int) -> int:
        return self.scale // size if self.averaged else 1

    def mean_value(self, total: Whole, shares: Whole) -> tuple[Whole, Whole]:
        """The mean value of some teams, rounded down and up. One of them is no higher, and one no lower.

        `shares` is their number of players if values are averaged, and otherwise the number of teams.
        """
        scaled = total * self.scale
        return scaled // shares, -(-scaled // shares)

    def totals_within(self, low: int, high: int, size: int) -> tuple[int, int]:
        """The least and greatest total that give a team of this size a value from `low` to `high`."""
        return -(-low // self.factor(size)), high // self.factor(size)

    def in_ratings(self, floor: int) -> Fraction:
        """A lower bound on the gap as one on the true ratings, allowing for any rounding."""
        return max(floor * self.unit - self.error, Fraction())

    def value(self, team: Sequence[int]) -> int:
        return sum(map(self.weights.__getitem__, team)) * self.factor(len(team))

    def gap(self, teams: Split) -> int:
        values = list(map(self.value, teams))
        return max(values) - min(values)


@dataclass(slots=True)
class Best:
    """The closest split so far that has not been shown already. Only a gap below `gap` can replace it."""

    gap: int
    shown: frozenset[SplitKey] = frozenset()
    teams: Split = field(default_factory=list)

    def offer(self, teams: Split, gap: int) -> bool:
        if gap >= self.gap or (self.shown and split_key(teams) in self.shown):
            return False
        self.teams, self.gap = teams, gap
        return True
