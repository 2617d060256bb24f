"""List every team whose total lies in a range and that keeps the rules, by meeting in the middle.

Units that are alike in weight, size and spreads form a kind, and which of them a team takes does not matter. A team
is a bit mask with a field for each kind, whose lowest n bits are set when it takes n. Every team is one selection
from the first kinds and one from the rest, so two sorted lists of selections find all teams with a given total.
"""

from collections import defaultdict
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from squads.engine.draws.budget import Budget, TooManyError
from squads.engine.draws.problem import Ints, Problem, Split
from squads.engine.draws.rules.layout import Layout, Unit

MAX_UNITS = 64
MAX_LISTED = 1_000_000
ROWS_PER_STEP = 20
CALL_STEPS = 25

Masks = NDArray[np.uint64]


def bits_of(masks: Masks) -> NDArray[np.uint8]:
    return np.unpackbits(masks.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, MAX_UNITS)


@dataclass(frozen=True, slots=True)
class Matches:
    """For each selection of the first half, where its partners start in the second half, and how many there are."""

    starts: Ints
    counts: Ints

    def __len__(self) -> int:
        return int(self.counts.sum())


class Candidates(NamedTuple):
    masks: Masks
    facts: Ints  # a row each for the teams' values, totals and sizes

    @property
    def values(self) -> Ints:
        return self.facts[0, :]

    def only(self, rows: Ints) -> "Candidates":
        return Candidates(self.masks[rows], self.facts.take(rows, axis=1))

    def between(self, low: int, high: int) -> "Candidates":
        """Those with a value from `low` to `high`, of a list in order of value."""
        start, end = self.values.searchsorted([low, high + 1])
        return Candidates(self.masks[start:end], self.facts[:, start:end])


class Kind(NamedTuple):
    first_bit: int
    units: int
    key: int  # of one unit


class TeamTable:
    def __init__(
        self, problem: Problem, layout: Layout, merge: bool, most_rows: int, random: Random, budget: Budget
    ) -> None:
        """Without `merge` each unit is a kind of its own, so that splits already shown can be told from the rest."""
        self.problem, self.budget, self.most_rows = problem, budget, most_rows
        units = [*layout.units, *(Unit((person,)) for person in layout.free_people(len(problem.weights)))]
        if len(units) > MAX_UNITS:
            raise TooManyError
        random.shuffle(units)  # so that the seed settles which of those alike a team takes
        self.span = problem.total + 1  # a key is the number of people times this, plus their weight
        kinds = defaultdict(list)
        for unit in units:
            key = sum(self.span + problem.weights[person] for person in unit.people)
            kinds[not unit.spreads, unit.spreads, -key, () if merge else unit.people].append(unit)
        self.units: list[Unit] = []  # by bit
        self.fields: list[int] = []  # by bit, the whole field that it lies in
        self.kinds: list[Kind] = []
        for (_, _, key, _), alike in sorted(kinds.items()):
            self.kinds.append(Kind(len(self.units), len(alike), -key))
            self.fields += [(1 << len(alike)) - 1 << len(self.units)] * len(alike)
            self.units += alike
        self.everyone = (1 << len(units)) - 1
        self.firsts = sum(1 << kind.first_bit for kind in self.kinds)
        self.layout = layout
        self.quotas = [layout.quota(spread, len(problem.sizes)) for spread in range(len(layout.spreads))]
        self.layers: list[dict[int, int]] = [defaultdict(int) for _ in layout.spreads]  # people in a unit: such units
        for bit, unit in enumerate(self.units):
            for spread, people in unit.spreads:
                self.layers[spread][people] |= 1 << bit
        self.first, self.second = self._selections()

    def _selections(self) -> list[tuple[Ints, Masks]]:
        """Grow a list from each end of the kinds, always the shorter one, until they meet."""
        lists = [(np.zeros(1, np.int64), np.zeros(1, np.uint64))] * 2
        decided, kinds = [0, 0], self.kinds.copy()
        while kinds:
            side = int(len(lists[1][0]) < len(lists[0][0]))
            bit, count, key = kinds.pop(-side)
            keys, masks = lists[side]
            takes = range(count + 1)
            ends = keys.searchsorted([(self.problem.sizes[0] + 1) * self.span - take * key for take in takes])
            if ends.sum() > self.most_rows or not self.budget.spend(
                CALL_STEPS + int(ends.sum()) // (2 * ROWS_PER_STEP)
            ):
                raise TooManyError
            keys = np.concatenate([keys[: ends[take]] + take * key for take in takes])
            masks = np.concatenate([masks[: ends[take]] | np.uint64((1 << take) - 1 << bit) for take in takes])
            decided[side] |= self.fields[bit]
            order = keys.argsort(kind="stable")  # merges the sorted runs
            if spreads := [spread for spread, _ in self.units[bit].spreads]:
                order = order[self._can_keep(masks, spreads, self.everyone & ~decided[side])[order]]
            lists[side] = keys[order], masks[order]
        return lists

    def _can_keep(self, masks: Masks, spreads: list[int], undecided: int) -> NDArray[np.bool_]:
        keeps = np.ones(len(masks), bool)
        for spread in spreads:
            layers, (fewest, most) = self.layers[spread].items(), self.quotas[spread]
            held = sum(np.bitwise_count(masks & np.uint64(units)).astype(np.int16) * people for people, units in layers)
            to_come = sum((undecided & units).bit_count() * people for people, units in layers)
            keeps &= (held <= most) & (held >= fewest - to_come)
            if spread in self.layout.paired and not to_come:
                keeps &= (held != 1) & (held != most - 1)  # one left over would be alone elsewhere
            self.budget.spend(CALL_STEPS // 2 + len(masks) // (10 * ROWS_PER_STEP))
        return keeps

    def match(self, size: int, least: int, most: int) -> Matches:
        """The teams of this size with a total from `least` to `most`, rules aside."""
        keys, wanted = self.second[0], size * self.span - self.first[0][::-1]
        starts = keys.searchsorted(wanted + max(least, 0))
        ends = keys.searchsorted(wanted + min(most, self.problem.total), side="right")
        self.budget.spend(CALL_STEPS + len(wanted) // ROWS_PER_STEP)
        return Matches(starts[::-1], np.maximum(ends - starts, 0)[::-1])

    def nearest(self, size: int, total: int) -> Ints:
        """Some totals, among them the nearest on each side of `total` that a team of this size has, rules aside."""
        keys, wanted = self.second[0], size * self.span + total - self.first[0][::-1]
        above = keys.searchsorted(wanted, side="right")
        self.budget.spend(CALL_STEPS + len(wanted) // ROWS_PER_STEP)
        return (keys.take([above - 1, above], mode="clip") - wanted).ravel() + total

    def teams(self, matches: Matches, limit: int) -> tuple[Ints, Masks]:
        """The totals and masks of those of the first `limit` matches that keep the rules."""
        ends = np.minimum(matches.counts.cumsum(), limit)
        counts = np.diff(ends, prepend=0)
        first = np.arange(len(counts)).repeat(counts)
        second = np.arange(len(first)) + (matches.starts - ends + counts)[first]
        totals = (self.first[0][first] + self.second[0][second]) % self.span
        masks = self.first[1][first] | self.second[1][second]
        self.budget.spend(CALL_STEPS + len(masks) // ROWS_PER_STEP)
        keeps = self._can_keep(masks, list(range(len(self.layers))), 0)
        return totals[keeps], masks[keeps]

    def within(self, low: int, high: int) -> Candidates:
        """Every team with a value from `low` to `high` that keeps the rules, in order of value."""
        masks, facts = [], []
        for size in sorted(set(self.problem.sizes)):
            matches = self.match(size, *self.problem.totals_within(low, high, size))
            if len(matches) > MAX_LISTED:
                raise TooManyError
            totals, teams = self.teams(matches, MAX_LISTED)
            masks.append(teams)
            facts.append(np.stack([totals * self.problem.factor(size), totals, np.full_like(totals, size)]))
        listed = Candidates(np.concatenate(masks), np.concatenate(facts, axis=1))
        self.budget.spend(len(listed.masks) // 10)
        return listed.only(listed.values.argsort(kind="stable"))

    def without(self, left: int, team: int) -> int:
        """The units left once this team has taken the last ones of each kind."""
        while team:
            bit = team.bit_length() - 1
            team ^= 1 << bit
            left ^= 1 << (left & self.fields[bit]).bit_length() - 1
        return left

    def split(self, teams: list[int]) -> Split:
        """The people of these teams, and of one more that takes whoever is left."""
        lefts = [self.everyone]
        for team in teams:
            lefts.append(self.without(lefts[-1], team))
        taken = [before ^ after for before, after in zip(lefts, [*lefts[1:], 0], strict=True)]
        return [
            [person for bit, unit in enumerate(self.units) if mask >> bit & 1 for person in unit.people]
            for mask in taken
        ]
