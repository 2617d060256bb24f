"""Closer floors for players who are much alike, where a great many splits cost nearly the same.

Two seatings of a team have one pattern if, lane by lane, their players are about as strong and give up as much to sit
there. Alike players leave a team few cheap patterns, each with a narrow range of totals and of scores in each lane.
However seatings are grouped, two cost at least the least of their groups plus the distances between those ranges.
"""

import numpy as np

from squads.engine.lineups.lobby import MAX_CANDIDATES, TEAM_SIZE
from squads.engine.lineups.splits import Splits, unroll
from squads.engine.lineups.tables import LANES, SEATINGS, TAKES_SEAT, UNITS_PER_POINT, Floats, Indices, Tables

SEAT_BITS = 1 << np.arange(TEAM_SIZE**2)
CLASS_STEP = 2  # In points. A step so wide from one player's strength to the next starts another class.
# Alike players stay well under these. Past them, the floors would cost more time and memory than they save.
MOST_PATTERNS, MOST_PAIRS = 32_000, 500_000


class Patterns:
    """Holds only the seatings that can be part of a line-up under `limit`."""

    def __init__(self, tables: Tables, gap_cap: float, lane_weight: float, limit: float) -> None:
        self.gap_cap, self.lane_weight = gap_cap, lane_weight
        cells, starts = _by_pattern(tables, np.flatnonzero(tables.costs < limit - _cheapest_opponents(tables)[:, None]))
        if len(starts) > MOST_PATTERNS:  # One group for each team, then.
            starts = np.flatnonzero(np.diff(cells // len(SEATINGS), prepend=-1))
        teams = cells[starts] // len(SEATINGS)
        self.counts = np.bincount(teams, minlength=len(tables.members))
        self.firsts = self.counts.cumsum() - self.counts
        self.costs = np.minimum.reduceat(tables.costs.take(cells), starts)
        totals = tables.totals.take(cells)
        self.totals = np.minimum.reduceat(totals, starts), np.maximum.reduceat(totals, starts)
        seats = np.bitwise_or.reduceat((SEAT_BITS @ TAKES_SEAT).astype(np.intp).take(cells % len(SEATINGS)), starts)
        is_taken = (seats & SEAT_BITS[:, None]).reshape(TEAM_SIZE, TEAM_SIZE, -1)
        scores = np.where(is_taken, tables.scores[tables.members[teams]].transpose(1, 2, 0), np.nan)
        self.lanes = list(zip(np.fmin.reduce(scores), np.fmax.reduce(scores), strict=True))

    def floors(self, splits: Splits, limit: float) -> Floats:
        """The least that each split can cost, or else the limit."""
        if self.counts.take(splits.first) @ self.counts.take(splits.second) > MOST_PAIRS:
            return np.full(len(splits), -np.inf)
        split, a = self._of(splits.first)
        entry, b = self._of(splits.second.take(split))
        a = a.take(entry)
        lead, lag = _least_lead(self.totals, a, b), _least_lead(self.totals, b, a)
        costs = self.costs.take(a) + self.costs.take(b) + np.maximum(lead, lag).clip(0, self.gap_cap)
        hopeful = np.flatnonzero(costs < limit)
        split, a, b = split.take(entry.take(hopeful)), a.take(hopeful), b.take(hopeful)
        lead, lag, costs = lead.take(hopeful), lag.take(hopeful), costs.take(hopeful)
        won, lost = (sum(_least_lead(lane, *sides).clip(0) for lane in self.lanes) for sides in ((a, b), (b, a)))
        # What a team loses in some lanes it must win back in others, and its lead on top.
        costs += self.lane_weight * np.maximum(won + lost, np.maximum(2 * lost + lead, 2 * won + lag))
        floors = np.full(len(splits), limit)
        np.minimum.at(floors, split, costs)
        return floors

    def _of(self, teams: Indices) -> tuple[Indices, Indices]:
        return unroll(self.firsts.take(teams), self.counts.take(teams))


def _least_lead(ranges: tuple[Floats, Floats], own: Indices, other: Indices) -> Floats:
    lows, highs = ranges
    return lows.take(own) - highs.take(other)


def _by_pattern(tables: Tables, cells: Indices) -> tuple[Indices, Indices]:
    """These places in a table by team and seating, in order of team and pattern, and where each pattern starts."""
    points = tables.scores / UNITS_PER_POINT
    peaks = points.max(axis=1, keepdims=True)
    drops, rising = np.rint(peaks - points), np.sort(peaks, axis=None)
    classes = rising[:-1][np.diff(rising) > CLASS_STEP].searchsorted(peaks)
    is_alike = (drops[:, None] == drops) & (classes[:, None] == classes)
    # Each lane has one digit, which is the first player who is alike in it. The team's number comes above them.
    digits = (is_alike.argmax(axis=1) * MAX_CANDIDATES**LANES)[tables.members]
    digits[:, :, 0] += np.arange(len(digits))[:, None] * MAX_CANDIDATES**TEAM_SIZE
    keys = (digits.reshape(len(digits), -1) @ TAKES_SEAT).take(cells)
    order = np.argsort(keys, kind="stable")
    return cells.take(order), np.flatnonzero(np.diff(keys.take(order), prepend=-1))


def _cheapest_opponents(tables: Tables) -> Floats:
    """By team: the least that any five of the other players cost."""
    players, masks = len(tables.scores), (1 << tables.members).sum(axis=1)
    least_within = np.full(1 << players, np.inf)
    least_within[masks] = tables.costs.min(axis=1)
    for player in range(players):
        without, with_player = least_within.reshape(-1, 2, 1 << player).swapaxes(0, 1)
        np.minimum(without, with_player, out=with_player)
    cheapest: Floats = least_within[~masks]
    return cheapest
