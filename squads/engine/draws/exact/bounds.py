"""A lower bound on the gap, from arguments that hold for every split, with or without rules.

Divisibility: totals are whole numbers that add up to the grand total.
Pigeonholes: of the strongest a*k + j people in k teams, some j teams hold at least j*(a + 1). Even with the
weakest of those people and the weakest fillers, these teams are at least so strong and the rest at most so.
"""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import product

import numpy as np

from squads.engine.draws.problem import NO_GAP, Problem, Window

from .pairing import best_pairs

MAX_CASES = 50_000
WIDE = 20  # in points of a team's total


@dataclass(frozen=True, slots=True)
class Bound:
    """Every split has a team worth `low` or less, a team worth `high` or more, and a gap of `gap` or more."""

    low: int
    high: int
    gap: int
    windows: list[Window]  # the narrowest ranges of value that could hold every team
    wide: bool  # outliers or clusters keep some teams far from the others


def bound_of(problem: Problem) -> Bound:
    limits = [_by_divisibility(problem), _by_pigeonholes(problem)]
    low, high = min(low for low, _ in limits), max(high for _, high in limits)
    # Values are multiples of their team's factor, and the window needs one for each size of team.
    factors = sorted({problem.factor(size) for size in problem.sizes[:1] + problem.sizes[-1:]})
    lows, highs = {low // factor * factor for factor in factors}, {-(-high // factor) * factor for factor in factors}
    windows = [
        (start, end)
        for start, end in product(sorted(lows), sorted(highs))
        if all(end // factor * factor >= start for factor in factors)
    ]
    narrowest = min(end - start for start, end in windows)
    gap = problem.gap(best_pairs(problem, range(len(problem.weights)))) if problem.sizes[0] <= 2 else narrowest
    windows = [(start, end) for start, end in windows if end - start == narrowest]
    return Bound(max(lows), min(highs), gap, windows, wide=narrowest > WIDE * factors[-1])


def _by_divisibility(problem: Problem) -> tuple[int, int]:
    small, large = problem.sizes[-1], problem.sizes[0]
    teams = [(len(problem.sizes) - problem.large_teams, small), (problem.large_teams, large)]

    def grand_total(value: int, side: int) -> int:
        return sum(count * problem.totals_within(value, value, size)[side] for count, size in teams)

    values = range((problem.total + 2) * problem.factor(small))
    too_high = bisect_left(values, True, key=lambda low: grand_total(low, 0) > problem.total)
    return too_high - 1, bisect_left(values, True, key=lambda high: grand_total(high, 1) >= problem.total)


def _by_pigeonholes(problem: Problem) -> tuple[int, int]:
    """A row for each number of strongest people; a column for each number of larger teams among the j."""
    people, teams, large_teams = len(problem.weights), len(problem.sizes), problem.large_teams
    ascending = np.sort(problem.weights)
    weakest = np.concatenate(([0], ascending.cumsum()))
    # The argument is strongest at the two ends and where ratings jump.
    jumps = np.argsort(-np.diff(ascending)[::-1], kind="stable")[: MAX_CASES // (large_teams + 1)] + 1
    strongest = np.concatenate(([1, people - 1], jumps))
    strongest = strongest[strongest % teams > 0, None]
    crowded = strongest % teams
    held = crowded * (strongest // teams + 1)
    larger = np.arange(large_teams + 1)
    seats = crowded * problem.sizes[-1] + larger
    possible = (larger <= crowded) & (large_teams - larger <= teams - crowded) & (held <= seats)
    first = people - strongest
    least = weakest[first + held] - weakest[first] + weakest[np.clip(seats - held, 0, people)]
    shares, all_shares = (seats, people) if problem.averaged else (crowded, teams)
    _, high = problem.mean_value(least, shares)
    low, _ = problem.mean_value(problem.total - least, np.maximum(all_shares - shares, 1))
    return int(np.where(possible, low, 0).max(1).min()), int(np.where(possible, high, NO_GAP).min(1).max())
