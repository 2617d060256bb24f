"""What two teams cost against each other: floors that are quick to find, and the exact price.

The gap and the lane gaps are absolute values, and |x| is at least any share of x from -1 to 1. Each share
turns the cost into one term per team, `cost + slope * total`, whose least value is found once for the team.
"""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from squads.engine.lineups.lobby import TEAM_SIZE
from squads.engine.lineups.model import Model
from squads.engine.lineups.patterns import Patterns
from squads.engine.lineups.splits import Splits, unroll
from squads.engine.lineups.tables import BLOCK, LANES, SEATINGS, UNITS_PER_POINT, Floats, Indices, Tables

# The halves matter where a seat's score can be raised for less than it gains, as in Classic.
GAP_SHARES = (0, 0.5, -0.5, 1, -1)

# By split and seating: whether the seating is still worth trying.
Shortlist = NDArray[np.bool_]
# A slope for each team and an offset for each split. A set of cuts is the same from either side.
Cut = tuple[float, float, Floats | float]


class SplitCosts:
    def __init__(self, tables: Tables, model: Model) -> None:
        self.tables = tables
        self.gap_cap = model.gap_cap * UNITS_PER_POINT
        self.lane_weight = lanes = model.lane_weight
        # The lane gaps add up to the gap at least, which makes the gap that much dearer.
        self._gap_slopes = [(share * (1 + lanes), -share * (1 + lanes)) for share in GAP_SHARES]
        self._lane_slopes = [(lanes + lead, lanes - lead) for lead in (0, 1, -1)] if lanes else []
        self._least = {slope: self._least_cost(slope) for slope in dict(self._gap_slopes + self._lane_slopes)}
        peaks = tables.scores.max(axis=1)
        self._peaks = np.sort(peaks[tables.members]).T.copy()
        # What everybody gives up in a lane is given up on both sides of it, and closes no gap.
        self._common_drop = (peaks[:, None] - tables.scores).min(axis=0).sum()
        self._patterns: Patterns | None = None

    def tighten(self, limit: float) -> None:
        """Give closer floors from now on, for limits up to this one. Only a long search repays the work."""
        self._patterns = self._patterns or Patterns(self.tables, self.gap_cap, self.lane_weight, limit)

    def under(self, splits: Splits, limit: float) -> tuple[Splits, Floats]:
        """The splits that might cost less than the limit, and the least that each can cost, in rising order."""
        floors = self._least[0].take(splits.first) + self._least[0].take(splits.second)
        capped = floors + self.gap_cap
        for cuts in (self._gap_cuts, self._lane_cuts):
            hopeful = np.flatnonzero(floors < limit)
            if len(hopeful) < len(splits):
                splits, floors, capped = splits[hopeful], floors[hopeful], capped[hopeful]
            for own, other, offset in cuts(splits):
                cut = self._least[own].take(splits.first) + self._least[other].take(splits.second) + offset
                np.maximum(floors, cut, out=floors)
            np.minimum(floors, capped, out=floors)
        if self._patterns:
            hopeful = np.flatnonzero(floors < limit)
            floors[hopeful] = np.maximum(floors[hopeful], self._patterns.floors(splits[hopeful], limit))
        hopeful = np.flatnonzero(floors < limit)
        order = hopeful[np.argsort(floors[hopeful], kind="stable")]
        return splits[order], floors[order]

    def ceilings(self, splits: Splits) -> Floats:
        """A cost that each split can reach: the best reply to the first team's cheapest seating."""
        cheapest = self.tables.costs[splits.first].argmin(axis=1, keepdims=True) == np.arange(len(SEATINGS))
        return self.best(splits, cheapest, np.isfinite(self.tables.costs[splits.second]))[0]

    def shortlists(self, splits: Splits, limit: float) -> tuple[Shortlist, Shortlist]:
        """For each side, the seatings that might bring the split in under the limit."""
        cuts = [*self._gap_cuts(splits), *self._lane_cuts(splits)]

        def shortlist(teams: Indices, opponents: Indices) -> Shortlist:
            totals = self.tables.totals[teams]
            rests = (own * totals + (self._least[other][opponents] + offset)[:, None] for own, other, offset in cuts)
            rest = np.minimum(reduce(np.maximum, rests), self._least[0][opponents, None] + self.gap_cap)
            return np.less(self.tables.costs[teams] + rest, limit)

        # Both teams can exchange two like lanes at no cost, so the first need take them in one order only.
        return shortlist(splits.first, splits.second) & self.tables.in_order, shortlist(splits.second, splits.first)

    def best(self, splits: Splits, first: Shortlist, second: Shortlist) -> tuple[Floats, Indices]:
        """Each split's least cost over its shortlists, none of them empty, and the first two seatings that reach it."""
        split_a, seating_a = np.nonzero(first)
        split_b, seating_b = np.nonzero(second)
        # Pair each entry of the first list with each entry of the second that is of the same split.
        a, b = unroll(np.searchsorted(split_b, split_a), second.sum(axis=1)[split_a])

        side_a, side_b = (splits.first[split_a], seating_a), (splits.second[split_b], seating_b)
        gaps = np.abs(self.tables.totals[side_a][a] - self.tables.totals[side_b][b])
        costs = np.minimum(gaps, self.gap_cap) + self.tables.costs[side_a][a] + self.tables.costs[side_b][b]
        if self.lane_weight:
            lanes = zip(self._lane_scores(*side_a), self._lane_scores(*side_b), strict=True)
            costs += self.lane_weight * sum(np.abs(one[a] - other[b]) for one, other in lanes)

        split = split_a[a]
        starts = np.searchsorted(split, np.arange(len(splits)))
        least = np.minimum.reduceat(costs, starts)
        winners = np.flatnonzero(costs == least[split])
        winners = winners[np.searchsorted(winners, starts)]
        return least, np.column_stack([seating_a[a[winners]], seating_b[b[winners]]])

    def _lane_scores(self, teams: Indices, seatings: Indices) -> Floats:
        players: Indices = self.tables.members[teams, SEATINGS[seatings].T]
        return self.tables.scores.take(TEAM_SIZE * players + LANES[:, None])

    def _least_cost(self, slope: float) -> Floats:
        blocks = (slice(start, start + 4 * BLOCK) for start in range(0, len(self.tables.costs), 4 * BLOCK))
        return np.concatenate([(self.tables.costs[b] + slope * self.tables.totals[b]).min(axis=1) for b in blocks])

    def _gap_cuts(self, _: Splits) -> Iterator[Cut]:
        return ((own, other, 0.0) for own, other in self._gap_slopes)

    def _lane_cuts(self, splits: Splits) -> Iterator[Cut]:
        if self._lane_slopes:
            # Lanes are closest when the players, each at their peak, meet in order of strength. Seats below the
            # peak can close them by no more than the total that they give up.
            weaker = sum(np.minimum(peak.take(splits.first), peak.take(splits.second)) for peak in self._peaks)
            offsets = -2 * self.lane_weight * (weaker - self._common_drop)
            yield from ((own, other, offsets) for own, other in self._lane_slopes)
