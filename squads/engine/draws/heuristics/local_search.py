"""Narrow the gap by exchanging one or two players between teams. This finds splits and proves nothing.

The search aims at a window of values. Each round sorts every team's singles and pairs by weight, so that a team
outside the window can look up the exchanges that would just bring it in. It takes one even when that only passes its
error on: errors wander until opposite ones meet, which amounts to exchange chains of any length.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache
from itertools import combinations, count
from math import isqrt
from random import Random

import numpy as np
from numpy.random import default_rng

from squads.engine.draws.budget import Budget
from squads.engine.draws.exact.bounds import Bound
from squads.engine.draws.problem import NO_GAP, Best, Floats, Ints, Problem, Split, Window, split_key
from squads.engine.draws.rules.headcounts import Headcounts
from squads.engine.draws.rules.layout import Layout

TABLE_ROWS = 500  # large teams offer only some of their seats each round, to keep the table about this long
FEWEST_SEATS = 6
LOOKUPS = 1500
NEAREST, FURTHEST = 2, 8  # rows looked at on each side of an ideal exchange
TRIES, RULED_TRIES = 3, 20  # exchanges tried for each team outside the window
REST_ROUNDS = 3
ROUNDS_PER_AIM = 15
NARROWING = 8
LEVELLING_ROUNDS = 14
ROUND_STEPS, TRY_STEPS = 130, 4

Seats = tuple[int, list[int]]  # a team, and one or two of its columns


@cache
def _singles_and_pairs(seats: int, pairs: bool) -> Ints:
    """Two rows of columns. A single's second column is the one after the seats, which holds nobody."""
    chosen = [(seat, seats) for seat in range(seats)] + list(combinations(range(seats), 2) if pairs else ())
    return np.array(chosen).T


class Exchange:
    def __init__(self, problem: Problem, layout: Layout, teams: Split, random: Random) -> None:
        self.layout, self.random = layout, random
        self.noise = default_rng(random.getrandbits(64))
        self.width, self.sizes = problem.sizes[0], [len(team) for team in teams]
        nobody, empty_seat = len(problem.weights), len(problem.weights) + 1
        self.members = np.array([[*team, *[empty_seat] * (self.width - len(team)), nobody] for team in teams])
        weights = np.array([*problem.weights, 0, 0])
        self.totals = weights[self.members].sum(1)
        self.factors = np.array([problem.factor(size) for size in self.sizes])
        # A person's key is their weight and one span, so that singles sort with singles and pairs with pairs.
        self.span = 4 * int(weights.max()) + 4
        self.fixed = 3 * self.span  # the key of someone who may not move
        self.keys = weights + self.span
        self.keys[nobody] = 0
        self.keys[[empty_seat, *(person for block in layout.blocks if len(block) > 2 for person in block)]] = self.fixed
        self.seats = min(self.width, max(FEWEST_SEATS, isqrt(2 * TABLE_ROWS // len(teams))))
        # Between teams of three, exchanging two is the same as exchanging the third.
        self.subsets = _singles_and_pairs(self.seats, self.width > 3 or problem.large_teams > 0)
        self.headcounts = Headcounts(layout, teams)
        self.resting: deque[list[int]] = deque(maxlen=REST_ROUNDS)  # those just moved wait, so that it is not undone

    def improve(self, bound: Bound, goal: int, best: Best, patience: int, budget: Budget) -> None:
        """Offer `best` the closest split met, stopping at `goal` or after `patience` rounds without progress."""
        window = self.random.choice(bound.windows)
        gap, idle, reached, closest = NO_GAP, 0, window, self.members
        for turn in count():
            values = self.totals * self.factors
            low, high = int(values.min()), int(values.max())
            if high - low < gap and not (best.shown and split_key(self._teams(self.members)) in best.shown):
                gap, idle, reached, closest = high - low, 0, (low, high), self.members.copy()
            if gap <= goal or idle >= patience or budget.left <= 0:
                break
            idle += 1
            if idle % ROUNDS_PER_AIM == 0 or window[0] <= low <= high <= window[1]:
                window = self._inside(reached, bound)
            self._round(self._crowded_edge(window) if bound.wide and turn < LEVELLING_ROUNDS else window, budget)
        best.offer(self._teams(closest), gap)

    def _teams(self, members: Ints) -> Split:
        return [team[:size] for team, size in zip(members.tolist(), self.sizes, strict=True)]

    def _crowded_edge(self, window: Window) -> Window:
        """Teams well inside a wide window would sit on weight that others lack, so they are first levelled."""
        (low, high), step = window, int(self.factors.max())
        nearer_low = np.count_nonzero(2 * self.totals * self.factors < low + high)
        return (low, low + step) if 2 * nearer_low > len(self.sizes) else (high - step, high)

    def _inside(self, reached: Window, bound: Bound) -> Window:
        """A window a little inside the best so far, from one side by lot: either side may be unable to move."""
        low, high = reached
        below, above = bound.low - low, high - bound.high
        if self.random.random() * (below + above) < below:
            return low + 1 + below // NARROWING, high
        return low, high - 1 - above // NARROWING

    def _round(self, window: Window, budget: Budget) -> None:
        """Make the best exchange, and with it all that do no harm and have no team in common."""
        busy: set[int] = set()
        moved = []
        for harm, amount, (source, given), (target, taken) in self._proposals(window, budget):
            if harm > 0 and busy:
                break
            if source in busy or target in busy:
                continue
            budget.spend(2 * TRY_STEPS if self.layout.units else TRY_STEPS)
            leaving = [self.members.item(source, column) for column in given]
            coming = [self.members.item(target, column) for column in taken]
            if self.layout.units and not self.headcounts.exchange(source, leaving, target, coming):
                continue
            for place, (one, other) in enumerate(zip(leaving, coming, strict=True)):
                self.members[source, given[place]], self.members[target, taken[place]] = other, one
            self.totals[source] -= amount
            self.totals[target] += amount
            busy.update((source, target))
            moved.append(self.random.choice(leaving + coming))
        self.resting.append(moved)

    def _proposals(self, window: Window, budget: Budget) -> Iterator[tuple[float, int, Seats, Seats]]:
        """Exchanges, best first: the change in squared error, the weight that passes, and the seats on each side."""
        over, under = self.totals - window[1] // self.factors, -(-window[0] // self.factors) - self.totals
        errors = np.maximum(over, 0) - np.maximum(under, 0)
        columns = np.array([*self.random.sample(range(self.width), self.seats), self.width])[self.subsets]
        offers = columns.shape[1]
        rows, sums = self._table(columns)
        owners = rows // offers
        givers, takers = self._look_up(sums, owners, errors)
        amounts, sources, targets = sums[givers] - sums[takers], owners[givers], owners[takers]

        def harm(teams: Ints, gained: Ints) -> Floats:
            outside = np.maximum(np.maximum(over[teams] + gained, under[teams] - gained), 0)
            change: Floats = np.square(outside, dtype=float) - np.square(errors[teams], dtype=float)
            change *= self.factors[teams] ** 2
            return change

        harms = harm(sources, -amounts) + harm(targets, amounts)
        tries = (RULED_TRIES if self.layout.units else TRIES) * np.count_nonzero(errors)
        order = self._order(harms)[:tries]
        budget.spend(ROUND_STEPS + len(rows) // 16 + len(takers) // 10 + len(order))
        seats = [[column for column in pair if column < self.width] for pair in columns.T.tolist()]
        chosen = (harms[order], amounts[order], rows[givers[order]], rows[takers[order]])
        for change, amount, give, take in zip(*(array.tolist() for array in chosen), strict=True):
            yield change, amount, (give // offers, seats[give % offers]), (take // offers, seats[take % offers])

    def _table(self, columns: Ints) -> tuple[Ints, Ints]:
        """The singles and pairs that may move, by key: their numbers, counting team by team, and their keys."""
        keys = self.keys.copy()
        keys[[person for moved in self.resting for person in moved]] = self.fixed
        seated = keys[self.members]
        table = (seated[:, columns[0]] + seated[:, columns[1]]).ravel()
        rows = (table < self.fixed).nonzero()[0]
        rows = rows[self._order(table[rows])]
        return rows, table[rows]

    def _look_up(self, sums: Ints, owners: Ints, errors: Ints) -> tuple[Ints, Ints]:
        """Rows of two teams, both singles or both pairs, whose exchange about cancels the first one's error."""
        givers = errors[owners].nonzero()[0]
        reach = min(max(LOOKUPS // (2 * len(givers) + 1), NEAREST), FURTHEST)
        shares = np.minimum(2 * self.noise.random(len(givers)), 1)  # half aim at the whole error, half at a part
        ideal = sums.searchsorted(sums[givers] - errors[owners[givers]] * shares)
        takers = (ideal[:, None] + np.arange(-reach, reach)).ravel().clip(0, len(sums) - 1)
        givers = givers.repeat(2 * reach)
        amounts, sources = sums[givers] - sums[takers], owners[givers]
        useful = (np.sign(errors)[sources] * amounts > 0) & (sources != owners[takers]) & (2 * abs(amounts) < self.span)
        return givers[useful], takers[useful]

    def _order(self, numbers: Ints | Floats) -> Ints:
        """Ascending, with ties settled by lot."""
        return (numbers + self.noise.random(len(numbers)) / 2).argsort()
