"""The exact search for coarse ratings, such as 1 to 10, where teams take only a few different values.

Windows of values are tried from the narrowest up, so the first that holds a split holds the best. Most are ruled out
at once: their teams' totals cannot add up to the grand total, or prices show that their teams cannot cover everybody.
Such prices also rule out every wider window, up to the first team that is worth enough.
"""

from bisect import bisect_left
from contextlib import suppress
from functools import reduce
from heapq import heapreplace
from operator import or_

from squads.engine.draws.budget import TooManyError
from squads.engine.draws.problem import NO_GAP, Best, Ints, Window

from .bounds import Bound
from .exact_cover import Cover
from .linear_relaxation import relax
from .meet_in_the_middle import Candidates, TeamTable

NUMBER_BITS, BITS_PER_STEP = 1000, 10_000  # a shift costs as if its number were longer by NUMBER_BITS
ROWS_PER_STEP = 70


def search_windows(table: TeamTable, bound: Bound, floor: int, best: Best) -> int:
    """Improve `best`, and return a gap that no new split is below. `floor` is one that is known already."""
    with suppress(TooManyError):
        windows = _Windows(table, table.within(bound.high - best.gap + 1, bound.low + best.gap - 1), best)
        # For each lowest value, the width that is to be tried next. No split is closer than the least of them.
        lows = {value for value in windows.values if value <= bound.low}
        queue = sorted((max(bound.high - low, floor), low) for low in lows)
        while queue[0][0] < best.gap:
            floor, low = queue[0]
            heapreplace(queue, (windows.search(low, low + floor) - low, low))
        floor = best.gap
    return floor


class _Windows:
    def __init__(self, table: TeamTable, listed: Candidates, best: Best) -> None:
        self.table, self.problem, self.best = table, table.problem, best
        self.listed = listed
        values, totals, sizes = self.listed.facts
        self.values: list[int] = [-NO_GAP, *values.tolist(), NO_GAP]
        self.totals = {size: sorted(set(totals[sizes == size].tolist())) for size in sorted(set(self.problem.sizes))}
        self.priced_out: list[Window] = []  # no split lies strictly inside one of these

    def search(self, low: int, high: int) -> int:
        """Offer a split in this window if there is one, and return the next `high` that is worth a try."""
        self.table.budget.charge(len(self.priced_out) + 1)
        for below, above in self.priced_out:
            if below < low and high < above:
                return above
        problem, everyone = self.problem, self.table.everyone
        if self._can_add_up(low, high):
            inside = self.listed.between(low, high)
            relaxed = relax(self.table, inside.masks, everyone, len(problem.sizes))
            if relaxed.impossible:
                return self._price_out(low, self.listed.values[relaxed.worth_enough(self.listed.masks)])
            cover = Cover(self.table, inside, high - low, high - low + 1, self.best, self.table.budget)
            cover.search(low, high, relaxed)
        return self.values[bisect_left(self.values, high + 1)]

    def _price_out(self, low: int, needed: Ints) -> int:
        """Every split has a team with one of the `needed` values, and the window from `low` has none."""
        self.table.budget.spend(len(self.values) // ROWS_PER_STEP)
        below, above = int(needed[needed < low].max(initial=-NO_GAP)), int(needed[needed > low].min(initial=NO_GAP))
        self.priced_out.append((below, above))
        return above

    def _can_add_up(self, low: int, high: int) -> bool:
        """Whether the totals of teams in this window can make the grand total. Sums are the bits of an integer."""
        sums, wanted = 1, self.problem.total
        for size, totals in self.totals.items():
            least, most = self.problem.totals_within(low, high, size)
            inside = totals[bisect_left(totals, least) : bisect_left(totals, most + 1)]
            if not inside:
                return False
            for _ in range(self.problem.sizes.count(size)):
                sums = reduce(or_, [sums << total - inside[0] for total in inside])
                wanted -= inside[0]
                self.table.budget.spend(1 + len(inside) * (NUMBER_BITS + sums.bit_length()) // BITS_PER_STEP)
        return wanted >= 0 and bool(sums >> wanted & 1)
