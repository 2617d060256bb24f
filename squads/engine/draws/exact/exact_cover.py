"""Branch and bound over a list of teams, for the closest split that can be made of them.

A split has one team with any given person, so trying each such team in turn misses nothing. A branch is cut only
when its teams, with the mean of those still to come, span the gap to beat, or when the rest cannot be covered.
A set of teams is an integer with a bit for each row of the list, so that one operation sifts them all.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import Best

from .linear_relaxation import Relaxed, relax
from .meet_in_the_middle import Candidates, TeamTable, bits_of

NODE_STEPS, ROWS_PER_STEP = 12, 150
WHOLE = 0.99
STEPS_BEFORE_PRICING = 3  # times the square of the number of kinds, as the cost of pricing grows


class Rest(NamedTuple):
    """What is left to cover, and the range of values that the whole split is sure to span."""

    units: int
    teams: int
    people: int
    total: int
    low: int
    high: int


def _as_set(chosen: NDArray[np.bool_ | np.uint8]) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


class Cover:
    """Looks for gaps below `ceiling` among the `listed` teams, in order of value, and stops early at `floor`."""

    def __init__(
        self, table: TeamTable, listed: Candidates, floor: int, ceiling: int, best: Best, budget: Budget
    ) -> None:
        self.table, self.problem, self.listed, self.budget = table, table.problem, listed, budget
        self.floor, self.ceiling, self.best = floor, ceiling, best
        self.values: list[int] = listed.values.tolist()
        self.needing = [_as_set(column) for column in bits_of(listed.masks).T[: len(table.units)]]  # by bit
        self.sized = {size: _as_set(listed.facts[2] == size) for size in set(self.problem.sizes)}
        self.firsts = [kind.first_bit for kind in table.kinds]
        self.cost = NODE_STEPS + len(self.values) // ROWS_PER_STEP
        self.shares: dict[int, float] = {}  # what the last fractional cover takes of each row and the chosen do not
        self.chosen: list[int] = []
        self.dead_ends: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        budget.spend(3 * len(table.units) + len(self.values) // 5)

    def search(self, low: int, high: int, relaxed: Relaxed) -> None:
        """Search the splits that reach down to `low` and up to `high`, and perhaps some others."""
        problem = self.problem
        self.shares = dict(relaxed.shares)
        everyone = Rest(self.table.everyone, len(problem.sizes), len(problem.weights), problem.total, low, high)
        self._branch(everyone, self._within(everyone), priced=True)

    def _within(self, rest: Rest) -> int:
        """The teams that suit this rest, and whose total leaves the others a mean that does too."""
        problem, low, high = self.problem, rest.high - self.ceiling + 1, rest.low + self.ceiling - 1
        teams = 0
        for size, sized in self.sized.items():
            people, others = rest.people - size, rest.teams - 1
            if others * problem.sizes[-1] <= people <= others * problem.sizes[0]:
                shares, factor = people if problem.averaged else others, problem.factor(size)
                least, most = rest.total - high * shares // problem.scale, rest.total + -low * shares // problem.scale
                start = bisect_left(self.values, max(low, least * factor))
                end = bisect_right(self.values, min(high, most * factor))
                teams |= sized & (1 << end) - 1 >> start << start
        return teams

    def _branch(self, rest: Rest, teams: int, priced: bool = False) -> None:
        """Try each of these teams that has the kind of person whom fewest of them take."""
        self.budget.charge(self.cost)
        options = min([teams & self.needing[bit] for bit in self.firsts if rest.units >> bit & 1], key=int.bit_count)
        price_at = self.budget.left - STEPS_BEFORE_PRICING * len(self.firsts) ** 2
        while options and rest.high - rest.low < self.ceiling > self.floor:
            if not priced and self.budget.left < price_at:  # worth its cost only where the branches prove slow
                priced = True
                if self._cannot_cover(rest, teams & self._within(rest)):
                    return
            row = self._likeliest(options, teams)
            self._take(row, rest, teams)
            teams ^= 1 << row
            options &= teams

    def _likeliest(self, options: int, teams: int) -> int:
        """Any team that the fractional cover takes whole, or else the option that it takes most of."""
        wanted = [
            row for row, share in self.shares.items() if share > 0 and (teams if share > WHOLE else options) >> row & 1
        ]
        if not wanted:
            return options.bit_length() - 1
        row = max(wanted, key=self.shares.__getitem__)
        self.shares[row] -= 1
        return row

    def _take(self, row: int, rest: Rest, teams: int) -> None:
        self.budget.charge(self.cost // 2)
        if rest.teams == 1:
            split = self.table.split(self.chosen)
            self.best.offer(split, self.problem.gap(split))
            self.ceiling = min(self.ceiling, self.best.gap)
            return
        mask, (value, total, size) = self.listed.masks.item(row), self.listed.facts[:, row].tolist()
        people, total = rest.people - size, rest.total - total
        below, above = self.problem.mean_value(total, people if self.problem.averaged else rest.teams - 1)
        low, high = min(rest.low, value, below), max(rest.high, value, above)
        if high - low >= self.ceiling:
            return
        after = Rest(self.table.without(rest.units, mask), rest.teams - 1, people, total, low, high)
        dead_ends = self.dead_ends[after.units, after.teams]
        if any(low <= dead_low and dead_high <= high for dead_low, dead_high in dead_ends):
            return
        gone = rest.units ^ after.units
        while gone:
            bit = gone.bit_length() - 1
            gone ^= 1 << bit
            teams &= ~self.needing[bit]
        self.chosen.append(mask)
        self._branch(after, teams & self._within(after))
        self.chosen.pop()
        if not self.best.shown:  # otherwise another way to the same rest may make a split that was not shown
            dead_ends.append((low, high))

    def _cannot_cover(self, rest: Rest, teams: int) -> bool:
        packed = np.frombuffer(teams.to_bytes(len(self.values) // 8 + 1, "little"), np.uint8)
        rows = np.unpackbits(packed, bitorder="little").nonzero()[0]
        relaxed = relax(self.table, self.listed.masks[rows], rest.units, rest.teams)
        self.shares = {rows.item(row): share for row, share in relaxed.shares.items()}
        return relaxed.impossible
