"""Mend as many rules as swaps can, for rule sets too tangled for the exact search. This proves nothing.

It is simulated annealing on the number of broken rules. A rule's strain, which is zero exactly when it holds, adds a
slope towards mending one that takes several swaps. It comes from the sum of the squares of the rule's counts by team,
which is least when its people are spread evenly and greatest when they are together. For people who may not be
alone, it is how many are.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp, log
from random import Random
from typing import assert_never

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import Split
from squads.engine.draws.request import Apart, NotAlone, Pin, Spread, Together

from .constraints import Constraint, team_numbers

FIRST_HEAT, LAST_HEAT = 0.6, 0.15  # in broken rules
SLOPE = 0.1
RIVALS = 2  # of so many people on a team, the one in fewest rules gives up their seat
SWAP_STEPS = 6


def repair(constraints: Sequence[Constraint], teams: Split, enough: int, random: Random, budget: Budget) -> list[int]:
    """Each person's team in the split that broke fewest rules, stopping once no more than `enough` are broken."""
    state = _Strain(constraints, teams, random, budget)
    best, fewest = state.team_of.copy(), len(state.broken)
    steps = budget.left
    while fewest > enough and budget.left > 0:
        state.ease(random.choice(list(state.broken)), LAST_HEAT + (FIRST_HEAT - LAST_HEAT) * budget.left / steps)
        if len(state.broken) < fewest:
            best, fewest = state.team_of.copy(), len(state.broken)
    return best


def _cost(strain: int) -> float:
    return 1 + SLOPE * log(strain) if strain else 0


class _Strain:
    def __init__(self, constraints: Sequence[Constraint], teams: Split, random: Random, budget: Budget) -> None:
        self.constraints, self.teams, self.random, self.budget = constraints, teams, random, budget
        self.team_of = team_numbers(teams)
        self.rules_of: dict[int, set[int]] = defaultdict(set)
        self.counts = [[0] * len(teams) for _ in constraints]
        for rule, constraint in enumerate(constraints):
            for person in constraint.people:
                self.rules_of[person].add(rule)
                self.counts[rule][self.team_of[person]] += 1
        self.strain = [self._measure(rule) for rule in range(len(constraints))]
        self.broken = {rule: None for rule, strain in enumerate(self.strain) if strain}

    def _measure(self, rule: int) -> int:
        kind, people, counts = self.constraints[rule].rule, len(self.constraints[rule].people), self.counts[rule]
        squares = sum(count * count for count in counts)
        match kind:
            case Together():
                return (people**2 - squares) // 2
            case Apart() | Spread():
                even, extras = divmod(people, len(counts))
                return (squares - len(counts) * even**2 - extras * (2 * even + 1)) // 2
            case Pin():
                return 1 - counts[kind.team]
            case NotAlone():
                return counts.count(1)
            case _:
                assert_never(kind)

    def ease(self, rule: int, heat: float) -> None:
        """Try a swap that may help this rule. One that does more harm than good is made only now and then."""
        mover, target = self._move_for(rule)
        if target == self.team_of[mover]:
            return
        other = min(self.random.choices(self.teams[target], k=RIVALS), key=lambda person: len(self.rules_of[person]))
        changes = self._changes(mover, other)
        harm = sum(_cost(self.strain[rule] + change) - _cost(self.strain[rule]) for rule, change in changes.items())
        if harm <= 0 or self.random.random() < exp(-harm / heat):
            self._swap(mover, other, changes)

    def _move_for(self, rule: int) -> tuple[int, int]:
        """One of the rule's people, and a team for them."""
        kind, people = self.constraints[rule].rule, self.constraints[rule].people
        self.budget.spend(SWAP_STEPS)
        match kind:
            case Together():
                mover, host = self.random.sample(people, 2)
                return mover, self.team_of[host]
            case Apart() | Spread():
                return self._levelling_move(rule)
            case Pin():
                return people[0], kind.team
            case NotAlone():
                return self._joining_move(rule)
            case _:
                assert_never(kind)

    def _joining_move(self, rule: int) -> tuple[int, int]:
        """Someone who is alone goes to another of their kind, or the other comes to them."""
        counts = self.counts[rule]
        self.budget.spend(len(counts) // 8 + len(self.teams[0]) // 8)
        team = self.random.choice([team for team, count in enumerate(counts) if count == 1])
        alone = next(person for person in self.teams[team] if rule in self.rules_of[person])
        mover, host = self.random.sample([alone, self.random.choice(self.constraints[rule].people)], 2)
        return mover, self.team_of[host]

    def _levelling_move(self, rule: int) -> tuple[int, int]:
        people, counts = self.constraints[rule].people, self.counts[rule]
        if len(people) == 2:
            return self.random.choice(people), self.random.randrange(len(counts))
        self.budget.spend(len(counts) // 8 + len(self.teams[0]) // 8)
        most, least = max(counts), min(counts)
        source = self.random.choice([team for team, count in enumerate(counts) if count == most])
        target = self.random.choice([team for team, count in enumerate(counts) if count == least])
        return self.random.choice([person for person in self.teams[source] if rule in self.rules_of[person]]), target

    def _changes(self, one: int, other: int) -> dict[int, int]:
        changes = {}
        for mover, stayer in ((one, other), (other, one)):
            source, target = self.team_of[mover], self.team_of[stayer]
            for rule in self.rules_of[mover] - self.rules_of[stayer]:
                changes[rule] = self._change(rule, source, target)
        self.budget.spend(SWAP_STEPS + len(changes))
        return changes

    def _change(self, rule: int, source: int, target: int) -> int:
        """What the rule's strain gains when one of its people moves."""
        kind, counts = self.constraints[rule].rule, self.counts[rule]
        crowding = counts[target] - counts[source] + 1
        match kind:
            case Together():
                return -crowding
            case Apart() | Spread():
                return crowding
            case Pin():
                return (source == kind.team) - (target == kind.team)
            case NotAlone():
                return (counts[source] == 2) + (counts[target] == 0) - (counts[source] == 1) - (counts[target] == 1)
            case _:
                assert_never(kind)

    def _swap(self, one: int, other: int, changes: dict[int, int]) -> None:
        first, second = self.team_of[one], self.team_of[other]
        for person, source, target in ((one, first, second), (other, second, first)):
            self.teams[source].remove(person)
            self.teams[target].append(person)
            self.team_of[person] = target
            for rule in self.rules_of[person]:
                self.counts[rule][source] -= 1
                self.counts[rule][target] += 1
        for rule, change in changes.items():
            self.strain[rule] += change
            if self.strain[rule]:
                self.broken[rule] = None
            else:
                self.broken.pop(rule, None)
