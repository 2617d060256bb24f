"""The exact search for three or more teams: cover everybody with teams that lie inside the gap to beat.

Every split has a team at or below the bound's low and one at or above its high, which limits the teams that a closer
split can use. Somebody's team must be among those listed, so trying each in turn misses nothing. A branch is cut
only when its teams, with the mean of those still to be made, already span the gap to beat.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from .bounds import Bound
from .halves import Halves, Masks, TooManyError
from .problem import Best, Ints

MAX_TEAMS = 1_000_000
NODE_STEPS = 45
SAMPLE = 2000
NARROWINGS = (8, 4, 2, 1)


def search_many_teams(halves: Halves, bound: Bound, floor: int, best: Best) -> int:
    """Improve `best`, and return a gap that no new split is below. `floor` is one that is known already.

    Narrow windows come first: they are far quicker to search, and each that holds no split raises the floor.
    """
    start, excess = floor, min(best.gap, halves.problem.total * halves.problem.scale + 1) - floor
    for narrowing in NARROWINGS:
        ceiling = min(best.gap, start + -(-excess // narrowing))
        if ceiling > floor:
            try:
                _Cover(halves, bound, floor, ceiling, best).search()
            except TooManyError:
                break
            floor = min(ceiling, best.gap)
    return floor


@dataclass(frozen=True, slots=True)
class _Rest:
    """What is left to cover, and the range of values that the split is sure to span."""

    units: int
    teams: int
    people: int
    total: int
    low: int
    high: int


class _Cover:
    def __init__(self, halves: Halves, bound: Bound, floor: int, ceiling: int, best: Best) -> None:
        self.halves, self.problem, self.bound = halves, halves.problem, bound
        self.floor, self.ceiling, self.best = floor, ceiling, best
        self.chosen: list[int] = []
        self.searched: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        self.repeats = 0

    def search(self) -> None:
        problem, reach = self.problem, self.ceiling - 1
        masks, facts = [], []
        for size in sorted(set(problem.sizes)):
            matches = self.halves.match(
                size, *problem.totals_within(self.bound.high - reach, self.bound.low + reach, size)
            )
            if len(matches) > MAX_TEAMS:
                raise TooManyError
            totals, teams = self.halves.teams(matches, MAX_TEAMS)
            masks.append(teams)
            facts.append(np.stack([totals * problem.factor(size), totals, np.full_like(totals, size)]))
        everyone = _Rest(
            self.halves.everyone,
            len(problem.sizes),
            len(problem.weights),
            problem.total,
            self.bound.low,
            self.bound.high,
        )
        self._cover(everyone, np.concatenate(masks), np.concatenate(facts, axis=1))

    def _cover(self, rest: _Rest, masks: Masks, facts: Ints) -> None:
        """`facts` has a row each for the values, totals and sizes of the teams in `masks`, which all fit in `rest`."""
        if not self.halves.budget.spend(NODE_STEPS + len(masks) // 25):
            raise TooManyError
        values, totals, sizes = facts
        teams, people = rest.teams - 1, rest.people - sizes
        below, above = self.problem.mean_value(rest.total - totals, teams, people)
        lows, highs = np.minimum(np.minimum(values, below), rest.low), np.maximum(np.maximum(values, above), rest.high)
        gaps = highs - lows
        viable = gaps < self.ceiling
        if self.problem.large_teams:
            viable &= (people >= teams * self.problem.sizes[-1]) & (people <= teams * self.problem.sizes[0])
        viable = viable.nonzero()[0]
        if len(viable) < (1 if teams else 0):
            return
        masks, facts = masks[viable], facts[:, viable]
        options = viable[(masks & self._scarcest(rest.units, masks)).nonzero()[0]]
        places = viable.searchsorted(options)
        for place in places[gaps[options].argsort(kind="stable")].tolist():
            index = viable[place]
            if gaps[index] >= self.ceiling or self.ceiling <= self.floor:
                break
            team = int(masks[place])
            left = self.halves.without(rest.units, team)
            after = _Rest(
                left, teams, int(people[index]), rest.total - int(totals[index]), int(lows[index]), int(highs[index])
            )
            self.chosen.append(team)
            self._visit(after, masks, facts)
            self.chosen.pop()

    def _visit(self, rest: _Rest, masks: Masks, facts: Ints) -> None:
        searched = self.searched[rest.units, rest.teams]
        if not self.halves.budget.spend(10 + len(masks) // 400 + len(searched) // 10):
            raise TooManyError
        if any(rest.low <= low and high <= rest.high for low, high in searched):
            return
        repeats = self.repeats
        if rest.teams > 1:
            fitting = (masks & np.uint64(self.halves.everyone ^ rest.units) == 0).nonzero()[0]
            if len(fitting) and int(np.bitwise_or.reduce(masks[fitting])) & self._firsts(rest.units) == self._firsts(
                rest.units
            ):
                self._cover(rest, masks[fitting], facts[:, fitting])
        elif (masks == np.uint64(rest.units)).any():
            teams = self.halves.split(self.chosen)
            if self.best.offer(teams, self.problem.gap(teams)):
                self.ceiling = self.best.gap
            else:
                self.repeats += 1
        if repeats == self.repeats:  # another way to the same rest may make a split that was not shown
            searched.append((rest.low, rest.high))

    def _firsts(self, units: int) -> int:
        return units & self.halves.firsts

    def _scarcest(self, units: int, masks: Masks) -> np.uint64:
        """The first bit of the kind that fewest teams take."""
        sample = np.append(masks[:: len(masks) // SAMPLE + 1], np.uint64(self._firsts(units))).astype("<u8")
        bits = np.unpackbits(sample.view(np.uint8), bitorder="little").reshape(-1, 64)
        counts = np.where(bits[-1], bits.sum(0, dtype=np.int16), 2 * SAMPLE)
        return np.uint64(1 << int(counts.argmin()))
