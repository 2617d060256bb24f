"""Mend as many rules as swaps can, for rule sets too tangled for the exact search. This proves nothing.

A rule's strain is zero exactly when it holds. It comes from the sum of the squares of its people's counts by team,
which is least when they are spread evenly and greatest when they are together.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from random import Random

from .budget import Budget
from .problem import Split
from .request import Pin, Together
from .rules import Constraint, team_numbers

TRIALS = 6
TEMPERATURE = 0.3
SWAP_STEPS = 6


def repair(constraints: Sequence[Constraint], teams: Split, enough: int, random: Random, budget: Budget) -> list[int]:
    """Each person's team in the split that broke fewest rules, stopping once no more than `enough` are broken."""
    state = _Strain(constraints, teams, random, budget)
    best, fewest = state.team_of.copy(), len(state.broken)
    while fewest > enough and budget.left > 0:
        state.ease(random.choice(list(state.broken)))
        if len(state.broken) < fewest:
            best, fewest = state.team_of.copy(), len(state.broken)
    return best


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
        constraint, counts = self.constraints[rule], self.counts[rule]
        if isinstance(constraint.rule, Pin):
            return 1 - counts[constraint.rule.team]
        squares = sum(count * count for count in counts)
        if isinstance(constraint.rule, Together):
            return (len(constraint.people) ** 2 - squares) // 2
        even, extras = divmod(len(constraint.people), len(counts))
        return (squares - len(counts) * even**2 - extras * (2 * even + 1)) // 2

    def ease(self, rule: int) -> None:
        """Make the best of a few swaps that help this rule; one that does more harm than good only now and then."""
        sources, targets = self._ends(rule)
        source = self.random.choice(sources)
        movers = [person for person in self.teams[source] if rule in self.rules_of[person]]
        self.budget.spend(SWAP_STEPS + (len(self.teams) + len(self.teams[source])) // 8)
        targets = [team for team in targets if team != source]
        swaps = [
            (self.random.choice(movers), self.random.choice(self.teams[self.random.choice(targets)]))
            for _ in range(TRIALS)
        ]
        changes = [self._changes(*swap) for swap in swaps]
        harms = [sum(change.values()) for change in changes]
        chosen = harms.index(min(harms))
        if harms[chosen] <= 0 or self.random.random() < exp(-harms[chosen] / TEMPERATURE):
            self._swap(*swaps[chosen], changes[chosen])

    def _ends(self, rule: int) -> tuple[list[int], list[int]]:
        """The teams that one of the rule's people should leave, and those that they should join."""
        counts, kind = self.counts[rule], self.constraints[rule].rule
        if isinstance(kind, Pin):
            return [counts.index(1)], [kind.team]
        most, least = max(counts), min(counts)
        fullest = [team for team, count in enumerate(counts) if count == most]
        if isinstance(kind, Together):
            home = self.random.choice(fullest)
            return [team for team, count in enumerate(counts) if count and team != home], [home]
        return fullest, [team for team, count in enumerate(counts) if count == least]

    def _changes(self, one: int, other: int) -> dict[int, int]:
        changes = {}
        for mover, stayer in ((one, other), (other, one)):
            source, target = self.team_of[mover], self.team_of[stayer]
            for rule in self.rules_of[mover] - self.rules_of[stayer]:
                kind = self.constraints[rule].rule
                crowding = self.counts[rule][target] - self.counts[rule][source] + 1
                if isinstance(kind, Pin):
                    changes[rule] = (source == kind.team) - (target == kind.team)
                else:
                    changes[rule] = -crowding if isinstance(kind, Together) else crowding
        self.budget.spend(SWAP_STEPS + len(changes))
        return changes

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
