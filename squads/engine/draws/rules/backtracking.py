"""Seat the people whom rules cover so that every rule holds, or prove that it cannot be done.

n people are spread evenly over k teams exactly when no team has more than n // k + 1 and at most n % k teams have
that many. Team sizes are the same rule for everybody. The search tries every team for every unit in turn, and skips
only teams and states whose counts equal those of one already tried. Those who may not be alone are seated only
while enough of them are left to join everyone who is.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import Split

from .layout import Layout, Unit

SEAT_STEPS = 4
UNIT_STEPS = 8


@dataclass(frozen=True, slots=True)
class Placement:
    seats: dict[int, int]  # person: team; the furthest that the search got, unless it is complete
    complete: bool
    impossible: bool

    def filled(self, sizes: Sequence[int], random: Random) -> Split:
        """Whole teams, with everybody else seated by lot."""
        teams: Split = [[] for _ in sizes]
        for person, number in self.seats.items():
            teams[number].append(person)
        others = [person for person in range(sum(sizes)) if person not in self.seats]
        random.shuffle(others)
        random.shuffle(teams)
        smallest = min(sizes)
        teams.sort(key=lambda team: len(team) <= smallest)
        for team, size in zip(teams, sorted(sizes, reverse=True), strict=True):
            team.extend(others.pop() for _ in range(size - len(team)))
        return teams


def place(layout: Layout, sizes: Sequence[int], random: Random, budget: Budget) -> Placement:
    budget.spend(UNIT_STEPS * len(layout.units) + sum(map(len, layout.spreads)) + len(sizes) // 10)
    return _Seating(layout, sizes, random, budget).search()


def _linked_order(layout: Layout, teams: int) -> list[Unit]:
    """Hard units first, each followed by those kept apart from it, so that a dead end shows early."""
    units = sorted(layout.units, key=lambda unit: (-len(unit.people), -len(unit.spreads), unit.spreads))
    members = defaultdict(list)
    for index, unit in enumerate(units):
        for spread, _ in unit.spreads:
            if len(layout.spreads[spread]) <= teams:
                members[spread].append(index)
    order: dict[int, Unit] = {}
    for first in range(len(units)):
        queue = [first]
        for index in queue:
            if index not in order:
                order[index] = units[index]
                queue += [other for spread, _ in units[index].spreads for other in members.pop(spread, ())]
    return list(order.values())


class _Seating:
    """A team's counts are packed into one integer, its load, so that states are cheap to compare."""

    def __init__(self, layout: Layout, sizes: Sequence[int], random: Random, budget: Budget) -> None:
        self.random, self.budget = random, budget
        self.units = _linked_order(layout, len(sizes))
        self.needs = [(*unit.spreads, (len(layout.spreads), len(unit.people))) for unit in self.units]
        quotas = [divmod(people, len(sizes)) for people in (*map(len, layout.spreads), sum(sizes))]
        self.even, self.extras = map(list, zip(*quotas, strict=True))
        self.paired = layout.paired
        self.unseated = {spread: len(layout.spreads[spread]) for spread in layout.paired}
        self.alone = dict.fromkeys(layout.paired, 0)
        for spread, people in self.unseated.items():
            self.even[spread], self.extras[spread] = people, 0
        self.size_field, self.largest = len(layout.spreads), max(sizes)
        self.width = sum(sizes).bit_length() + 1
        self.loads = [0] * len(sizes)

    def search(self) -> Placement:
        chosen: list[int] = []
        furthest: list[int] = []
        choices: list[Iterator[int]] = []
        dead_ends: set[tuple[int, ...]] = set()
        while len(chosen) < len(self.units) and self.budget.left > 0:
            if len(choices) == len(chosen):
                known = bool(dead_ends) and self._state() in dead_ends
                choices.append(iter(()) if known else self._teams_for(chosen))
            team = next(choices[-1], None)
            if team is not None:
                self._seat(len(chosen), team, 1)
                chosen.append(team)
                continue
            if not chosen:
                return self._placement(furthest, impossible=True)
            if len(chosen) > len(furthest):
                furthest = chosen.copy()
            dead_ends.add(self._state())
            choices.pop()
            self._seat(len(chosen) - 1, chosen.pop(), -1)
        return self._placement(max(chosen, furthest, key=len), impossible=False)

    def _placement(self, chosen: list[int], impossible: bool) -> Placement:
        seats = {person: team for unit, team in zip(self.units, chosen, strict=False) for person in unit.people}
        return Placement(seats, len(chosen) == len(self.units), impossible)

    def _state(self) -> tuple[int, ...]:
        self.budget.spend(1 + len(self.loads) // 4)
        return tuple(sorted(self.loads))

    def _teams_for(self, chosen: list[int]) -> Iterator[int]:
        """People of one spread go round the teams in turn; anybody else starts at a team chosen by lot."""
        unit, teams = len(chosen), len(self.loads)
        follows = bool(chosen) and not set(self.needs[unit - 1][:-1]).isdisjoint(self.needs[unit])
        start = chosen[-1] + (not self._keeps_company(unit, chosen[-1])) if follows else self.random.randrange(teams)
        tried = set()
        for turn in range(start, start + teams):
            load = self.loads[turn % teams]
            self.budget.spend(1)
            if load not in tried:
                tried.add(load)
                if self._fits(unit, load) and not (self.paired and self._strands(unit, load)):
                    yield turn % teams

    def _keeps_company(self, unit: int, team: int) -> bool:
        """Whether to try this team first: someone of the unit's kind is alone there, or its last seat would be."""
        load = self.loads[team]
        counts = [self._count(load, spread) for spread, _ in self.needs[unit] if spread in self.paired]
        return bool(counts) and (1 in counts or self._count(load, self.size_field) == self.largest - 1)

    def _strands(self, unit: int, load: int) -> bool:
        """Whether seating the unit here leaves someone alone for good."""
        self.budget.spend(2 * len(self.paired))
        coming = dict(self.needs[unit])
        is_full = self._count(load, self.size_field) + coming[self.size_field] == self.largest
        for spread in self.paired:
            before, people = self._count(load, spread), coming.get(spread, 0)
            is_alone = before + people == 1
            if (is_alone and is_full) or self.alone[spread] + is_alone - (before == 1) > self.unseated[spread] - people:
                return True
        return False

    def _count(self, load: int, spread: int) -> int:
        return (load >> spread * self.width) % (1 << self.width)

    def _fits(self, unit: int, load: int) -> bool:
        self.budget.spend(len(self.needs[unit]))
        return all(
            self._count(load, spread) + people <= self.even[spread] + (self.extras[spread] > 0)
            for spread, people in self.needs[unit]
        )

    def _seat(self, unit: int, team: int, sign: int) -> None:
        self.budget.spend(SEAT_STEPS + len(self.needs[unit]))
        for spread, people in self.needs[unit]:
            before = self._count(self.loads[team], spread)
            self.extras[spread] -= (before + sign * people > self.even[spread]) - (before > self.even[spread])
            if spread in self.paired:
                self.alone[spread] += (before + sign * people == 1) - (before == 1)
                self.unseated[spread] -= sign * people
            self.loads[team] += sign * people << spread * self.width
