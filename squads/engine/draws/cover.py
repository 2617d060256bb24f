"""Branch and bound over a list of teams, for the closest split that can be made of them.

A split has one team with any given person, so trying each such team in turn misses nothing. A branch is cut only
when its teams, with the mean of those still to come, span the gap to beat, or when the rest cannot be covered.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .budget import Budget
from .halves import Halves, Masks, TooManyError, bits_of
from .prices import cannot_cover
from .problem import Best, Ints

NODE_STEPS, VISIT_STEPS = 60, 12
STEPS_BEFORE_PRICING = 600
SAMPLE = 2000


class Candidates(NamedTuple):
    masks: Masks
    facts: Ints  # a row each for the teams' values, totals and sizes

    @property
    def values(self) -> Ints:
        return self.facts[0, :]

    def only(self, rows: Ints) -> "Candidates":
        return Candidates(self.masks[rows], self.facts.take(rows, axis=1))


class Rest(NamedTuple):
    """What is left to cover, and the range of values that the whole split is sure to span."""

    units: int
    teams: int
    people: int
    total: int
    low: int
    high: int


class Cover:
    """Looks for gaps below `ceiling`, and stops early at `floor`."""

    def __init__(self, halves: Halves, floor: int, ceiling: int, best: Best, budget: Budget) -> None:
        self.halves, self.problem, self.budget = halves, halves.problem, budget
        self.floor, self.ceiling, self.best = floor, ceiling, best
        self.chosen: list[int] = []
        self.dead_ends: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)

    def search(self, rest: Rest, candidates: Candidates) -> None:
        """The candidates all fit in `rest`."""
        self._spend(NODE_STEPS + len(candidates.masks) // 25)
        values, totals, sizes = candidates.facts
        teams, people, totals_left = rest.teams - 1, rest.people - sizes, rest.total - totals
        below, above = self.problem.mean_value(totals_left, teams, people)
        lows, highs = np.minimum(np.minimum(values, below), rest.low), np.maximum(np.maximum(values, above), rest.high)
        gaps = highs - lows
        fills = (people >= teams * self.problem.sizes[-1]) & (people <= teams * self.problem.sizes[0])
        viable = ((gaps < self.ceiling) & fills).nonzero()[0]
        candidates = candidates.only(viable)
        options = (candidates.masks & self._scarcest(rest.units, candidates.masks)).nonzero()[0]
        priced_at = self.budget.left - STEPS_BEFORE_PRICING
        for option in options[gaps[viable[options]].argsort(kind="stable")].tolist():
            row = viable[option]
            if gaps[row] >= self.ceiling or self.ceiling <= self.floor:
                return
            if self.budget.left < priced_at:  # worth its cost only where the branches prove slow
                if cannot_cover(self.halves, candidates.masks[gaps[viable] < self.ceiling], rest.units, rest.teams):
                    return
                priced_at = 0
            self.chosen.append(candidates.masks.item(option))
            left = self.halves.without(rest.units, self.chosen[-1])
            after = Rest(left, teams, people.item(row), totals_left.item(row), lows.item(row), highs.item(row))
            self._visit(after, candidates)
            self.chosen.pop()

    def _visit(self, rest: Rest, candidates: Candidates) -> None:
        dead_ends = self.dead_ends[rest.units, rest.teams]
        self._spend(VISIT_STEPS + len(candidates.masks) // 400 + len(dead_ends) // 10)
        if any(rest.low <= low and high <= rest.high for low, high in dead_ends):
            return
        fitting = (candidates.masks & np.uint64(self.halves.everyone ^ rest.units) == 0).nonzero()[0]
        masks = candidates.masks[fitting]
        if rest.teams > 1:
            if not rest.units & self.halves.firsts & ~int(np.bitwise_or.reduce(masks)):
                self.search(rest, candidates.only(fitting))
        elif (masks == rest.units).any():
            teams = self.halves.split(self.chosen)
            self.best.offer(teams, self.problem.gap(teams))
            self.ceiling = min(self.ceiling, self.best.gap)
        if not self.best.shown:  # otherwise another way to the same rest may make a split that was not shown
            dead_ends.append((rest.low, rest.high))

    def _scarcest(self, units: int, masks: Masks) -> np.uint64:
        """The first bit of the kind that fewest teams take."""
        bits = bits_of(np.append(masks[:: len(masks) // SAMPLE + 1], np.uint64(units & self.halves.firsts)))
        return np.uint64(1 << int(np.where(bits[-1], bits.sum(0, dtype=np.int16), 2 * SAMPLE).argmin()))

    def _spend(self, steps: int) -> None:
        if not self.budget.spend(steps):
            raise TooManyError
