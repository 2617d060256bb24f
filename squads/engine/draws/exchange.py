"""Narrow the gap by exchanging one or two players between teams. This finds splits and proves nothing.

The search aims at a window of values. Each round sorts every team's singles and pairs by weight, so that a team
outside the window can look up the exchanges that would just bring it in. It takes one even when that only passes its
error on: errors wander until opposite ones meet, which amounts to exchange chains of any length.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import numpy as np

from .bounds import Bound
from .budget import Budget
from .layout import Layout
from .problem import NO_GAP, Best, Ints, Problem, Split

TABLE_ROWS = 500  # a table of about this size is sorted as quickly as a smaller one
FEWEST_SLOTS = 6
LOOKUPS = 1500
ROUND_STEPS = 110
RULE_STEPS = 4
ROUNDS_PER_AIM = 15
SHRINK = 8
SPARE = 6


@cache
def _subsets(slots: int, pairs: bool) -> Ints:
    """The columns of each single and pair. A single's second column is `slots`, which holds nobody."""
    chosen = [(slot, slots) for slot in range(slots)] + list(combinations(range(slots), 2) if pairs else ())
    return np.array(chosen).T


class Exchange:
    def __init__(self, problem: Problem, layout: Layout, teams: Split, random: Random) -> None:
        self.problem, self.layout, self.random = problem, layout, random
        self.noise = np.random.default_rng(random.getrandbits(64))
        people, self.width = len(problem.weights), problem.sizes[0]
        self.nobody, empty_seat = people, people + 1
        self.sizes = [len(team) for team in teams]
        self.members = np.array([[*team, *[empty_seat] * (self.width - len(team)), self.nobody] for team in teams])
        weights = np.array([*problem.weights, 0, 0])
        self.totals = weights[self.members].sum(1)
        self.factors = np.array([problem.factor(size) for size in self.sizes])
        # Each person adds a span to a key, so that singles only meet singles, and pairs only pairs.
        self.span = 4 * int(weights.max()) + 4
        self.keys = weights + self.span
        self.keys[self.nobody] = 0
        self.keys[[empty_seat, *(person for block in layout.blocks if len(block) > 2 for person in block)]] = (
            3 * self.span
        )
        self.slots = min(self.width, max(FEWEST_SLOTS, int((2 * TABLE_ROWS / len(teams)) ** 0.5)))
        self.subsets = _subsets(self.slots, self.width > 3 or problem.large_teams > 0)
        self.counts = Counter(
            (spread, number)
            for number, team in enumerate(teams if layout.spreads else ())
            for person in team
            for spread in layout.spreads_of.get(person, ())
        )
        self.resting: list[int] = []

    def improve(self, bound: Bound, goal: int, best: Best, patience: int, budget: Budget) -> None:
        """Offer `best` the closest split met, stopping at `goal` or after `patience` rounds without progress."""
        window = self.random.choice(bound.windows)
        gap, idle, aimed = NO_GAP, 0, 0
        while True:
            values = self.totals * self.factors
            low, high = int(values.min()), int(values.max())
            if high - low < gap and not self._shown(best):
                gap, reached, members, idle = high - low, (low, high), self.members.copy(), 0
            if gap <= goal or idle >= patience or budget.left <= 0:
                break
            if gap < NO_GAP and idle and (idle % ROUNDS_PER_AIM == 0):
                window, aimed = self._narrower(reached, bound), 1
            elif aimed and window[0] <= low and high <= window[1] and gap < NO_GAP:
                window = self._narrower(reached, bound)
            self._round(window, budget)
            idle += 1
        if gap < NO_GAP:
            best.offer(self._teams(members), gap)

    def _shown(self, best: Best) -> bool:
        return bool(best.shown) and not Best(best.shown).offer(self._teams(self.members), 0)

    def _teams(self, members: Ints) -> Split:
        return [team[:size] for team, size in zip(members.tolist(), self.sizes, strict=True)]

    def _narrower(self, reached: tuple[int, int], bound: Bound) -> tuple[int, int]:
        """A window a little inside the best so far, from one side by lot: either side may be unable to move."""
        low, high = reached
        if self.random.random() * (bound.low - low + high - bound.high) < bound.low - low:
            return low + 1 + (bound.low - low) // SHRINK, high
        return low, high - 1 - (high - bound.high) // SHRINK

    def _round(self, window: tuple[int, int], budget: Budget) -> None:
        least, most = -(-window[0] // self.factors), window[1] // self.factors
        over, under = self.totals - most, least - self.totals
        errors = np.maximum(over, 0) - np.maximum(under, 0)
        if not errors.any():  # only a split already shown gets here
            errors[self.random.randrange(len(errors))] = 1
        columns = np.array([*self.random.sample(range(self.width), self.slots), self.width])[self.subsets]
        keys = self.keys.copy()
        keys[self.resting] = 3 * self.span
        seats = keys[self.members]
        table = (seats[:, columns[0]] + seats[:, columns[1]]).ravel()
        rows = (table < 3 * self.span).nonzero()[0]
        rows = rows[(table[rows] + self.noise.random(len(rows)) / 2).argsort()]
        sums, owners = table[rows], rows // columns.shape[1]

        givers = errors[owners].nonzero()[0]
        reach = min(max(LOOKUPS // (2 * len(givers) + 1), 2), 8)
        wanted = sums.searchsorted(sums[givers] - errors[owners[givers]] + self.noise.random(len(givers)) - 0.5)
        takers = (wanted[:, None] + np.arange(-reach, reach)).ravel() % max(len(rows), 1)
        givers = givers.repeat(2 * reach)
        amounts, sources, targets = sums[givers] - sums[takers], owners[givers], owners[takers]
        useful = (
            (np.sign(errors)[sources] * amounts > 0) & (sources != targets) & (abs(amounts) * 2 < self.span)
        ).nonzero()[0]
        amounts, sources, targets = amounts[useful], sources[useful], targets[useful]

        def cost(teams: Ints, gained: Ints) -> Ints:
            outside = np.maximum(np.maximum(over[teams] + gained, under[teams] - gained), 0)
            return (outside * scale[teams]) ** 2

        scale = self.factors.astype(float)
        before = (errors * scale) ** 2
        harms = cost(sources, -amounts) + cost(targets, amounts) - before[sources] - before[targets]
        ruled = bool(self.layout.units)
        tries = (3 if not ruled else 8) * int(np.count_nonzero(errors)) + (20 if ruled else 0)
        order = (harms + self.noise.random(len(harms)) / 2).argsort()[:tries]
        budget.spend(ROUND_STEPS + len(table) // 25 + len(takers) // 30 + len(order))
        self.resting = []
        busy: set[int] = set()
        chosen = useful[order]
        width = columns.shape[1]
        pairs = columns.T.tolist()
        for give, take, amount, harm in zip(
            rows[givers[chosen]].tolist(),
            rows[takers[chosen]].tolist(),
            amounts[order].tolist(),
            harms[order].tolist(),
            strict=True,
        ):
            if harm > 0 and len(busy) > 0:
                break
            source, target = give // width, take // width
            if source in busy or target in busy:
                continue
            budget.spend(RULE_STEPS)
            if self._exchange(source, pairs[give % width], target, pairs[take % width]):
                self.totals[source] -= amount
                self.totals[target] += amount
                busy.update((source, target))

    def _exchange(self, source: int, given: list[int], target: int, taken: list[int]) -> bool:
        members = self.members
        leaving = [members.item(source, column) for column in given if column < self.width]
        coming = [members.item(target, column) for column in taken if column < self.width]
        if self.layout.units and not self._recount(source, leaving, target, coming):
            return False
        for index, (one, other) in enumerate(zip(leaving, coming, strict=True)):
            members[source, given[index]], members[target, taken[index]] = other, one
        self.resting.append(self.random.choice(leaving + coming))
        return True

    def _recount(self, source: int, leaving: list[int], target: int, coming: list[int]) -> bool:
        """Update the spreads' counts for this exchange, unless it would break a rule."""
        flow: dict[int, int] = {}
        for movers, sign in ((leaving, 1), (coming, -1)):
            for person in movers:
                if any(mate not in movers for mate in self.layout.block_of.get(person, ())):
                    return False
                for spread in self.layout.spreads_of.get(person, ()):
                    flow[spread] = flow.get(spread, 0) + sign
        # Counts differ by one at most, so they stay even only if they stay as they are or change places.
        if any(
            net and net != self.counts[spread, source] - self.counts[spread, target] for spread, net in flow.items()
        ):
            return False
        for spread, net in flow.items():
            self.counts[spread, source] -= net
            self.counts[spread, target] += net
        return True
