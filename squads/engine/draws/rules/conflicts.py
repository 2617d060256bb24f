"""Which rules to give up when they cannot all hold, and why.

A conflict is a set of rules proven unable to hold together, so every split breaks one of each. Branching on the
rules of a conflict, with room for one more broken rule each time, therefore finds every way to break the fewest.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import Split
from squads.engine.draws.request import NotAlone, Pin, Spread
from squads.engine.draws.result import BrokenRule, Cause, Reason

from .annealing import repair
from .backtracking import Placement, place
from .constraints import Constraint, split_of
from .layout import Layout, merged

SEARCH_STEPS = 300_000
TRIAL_STEPS = 150_000
REPAIR_STEPS = 400_000
EXPLAIN_STEPS = 50_000
SETUP_STEPS = 30
PLAYERS_IN_ALL_OPTIONS = 4000
ANY_PIN = -1

RuleSet = frozenset[int]


@dataclass(frozen=True, slots=True)
class Option:
    """Rules that can hold together, and a split that keeps them."""

    layout: Layout
    teams: Split


@dataclass(frozen=True, slots=True)
class Compromise:
    options: list[Option]
    broken: int
    fewest: bool  # proven: no split breaks fewer rules
    complete: bool  # proven: every split that breaks as few keeps the rules of some option
    steps: int  # that it took to find


class UndecidedError(Exception):
    """The steps ran out before some rules were shown to be possible or impossible."""


class Conflicts:
    def __init__(self, constraints: Sequence[Constraint], sizes: Sequence[int], random: Random) -> None:
        self.constraints, self.sizes, self.random = constraints, sizes, random
        self.budget = Budget(SEARCH_STEPS)
        self.placements: dict[RuleSet, Placement] = {}
        self.known = [frozenset([rule]) for rule in range(len(constraints)) if self._excess([rule])]
        self.possible = frozenset(range(len(constraints))).difference(*self.known)

    def compromise(self) -> Compromise:
        hopeless = len(self.constraints) - len(self.possible)
        most_options = max(2, PLAYERS_IN_ALL_OPTIONS // sum(self.sizes))
        options: list[Option] = []
        breaks, complete = 0, False
        with suppress(UndecidedError):
            while True:
                for kept in islice(self._keepable(self.possible, breaks, frozenset()), most_options):
                    options.append(Option(self._layout(kept), self.placements[kept].filled(self.sizes, self.random)))
                if options:
                    complete = len(options) < most_options
                    break
                breaks = max(breaks + 1, len(self._disjoint_conflicts(self.possible)))
        if options:
            return Compromise(options, hopeless + breaks, fewest=True, complete=complete, steps=self._steps_taken())
        return self._repaired(hopeless, max(breaks, len(self._disjoint_conflicts(self.possible))))

    def explain(self, broken: Sequence[int]) -> tuple[BrokenRule, ...]:
        self.budget = Budget(EXPLAIN_STEPS)
        kept = frozenset(range(len(self.constraints))).difference(broken)
        return tuple(self._explained(rule, kept | {rule}) for rule in broken)

    def _explained(self, rule: int, rules: RuleSet) -> BrokenRule:
        conflict = None
        with suppress(UndecidedError):
            conflict = self._conflict_in(rules)
        if not conflict:
            return BrokenRule(self.constraints[rule].rule, Reason(Cause.NOT_FOUND))
        others = tuple(self.constraints[other].rule for other in sorted(conflict - {rule}))
        # By itself, only a rule that nobody be alone can fail without being too large.
        reason = self._excess(sorted(conflict)) or Reason(Cause.CONFLICT if len(conflict) > 1 else Cause.ODD_ONE_OUT)
        return BrokenRule(self.constraints[rule].rule, reason, others)

    def _excess(self, rules: Sequence[int]) -> Reason | None:
        """The reason why these rules cannot hold, where a count of people is enough to show it."""
        people = max(map(len, self._layout(frozenset(rules)).blocks), default=0)
        return Reason(Cause.TOO_MANY_FOR_TEAM, people, max(self.sizes)) if people > max(self.sizes) else None

    def _keepable(self, rules: RuleSet, breaks: int, spared: RuleSet) -> Iterator[RuleSet]:
        """The sets that can hold once `breaks` of these rules are given up, none of them `spared`."""
        if not self.budget.spend(SETUP_STEPS + len(self.known)):
            raise UndecidedError
        conflict = self._conflict_in(rules)
        if conflict is None:
            yield rules
        elif len(self._disjoint_conflicts(rules)) <= breaks:
            for rule in sorted(conflict - spared, reverse=True):
                yield from self._keepable(rules - {rule}, breaks - 1, spared)
                spared |= {rule}

    def _disjoint_conflicts(self, rules: RuleSet) -> list[RuleSet]:
        """Known conflicts with no rule in common: each costs a broken rule of its own."""
        disjoint = []
        for conflict in self.known:
            if conflict <= rules:
                disjoint.append(conflict)
                rules -= conflict
        return disjoint

    def _conflict_in(self, rules: RuleSet) -> RuleSet | None:
        """Most conflicts lie within a few linked rules, where they are far quicker to prove, so those come first."""
        if not any(conflict <= rules for conflict in self.known):
            for cluster in self._clusters(rules):
                self._learn_from(cluster)
        if not any(conflict <= rules for conflict in self.known):
            self._learn_from(rules)
        conflict = next((conflict for conflict in self.known if conflict <= rules), None)
        if conflict is None and not self._placement(rules).complete:
            raise UndecidedError
        return conflict

    def _clusters(self, rules: RuleSet) -> list[RuleSet]:
        links = {
            rule: (*constraint.people, ANY_PIN) if isinstance(constraint.rule, Pin) else constraint.people
            for rule in sorted(rules)
            if not isinstance((constraint := self.constraints[rule]).rule, Spread | NotAlone)
        }
        self.budget.spend(len(links) ** 2 // 20 + sum(map(len, links.values())))
        cluster_of = {person: index for index, people in enumerate(merged(links.values())) for person in people}
        clusters: dict[int, set[int]] = {}
        for rule, people in links.items():
            clusters.setdefault(cluster_of[people[0]], set()).add(rule)
        return [frozenset(cluster) for cluster in clusters.values() if len(cluster) > 1]

    def _learn_from(self, rules: RuleSet) -> None:
        """If these rules are impossible, drop ever smaller runs of them while they stay so, and keep what is left."""
        if not self._placement(rules).impossible:
            return
        run = len(rules)
        with suppress(UndecidedError):
            while run > 1:
                run = -(-run // 2)
                order = sorted(rules)
                for start in range(0, len(order), run):
                    fewer = rules.difference(order[start : start + run])
                    if self._placement(fewer).impossible:
                        rules = fewer
        self.known.append(rules)
        self.known.sort(key=len)

    def _placement(self, rules: RuleSet) -> Placement:
        if rules not in self.placements:
            if not self.budget.spend(SETUP_STEPS + len(rules)):
                raise UndecidedError
            self.placements[rules] = place(self._layout(rules), self.sizes, self.random, self.budget.part(TRIAL_STEPS))
        return self.placements[rules]

    def _layout(self, rules: RuleSet) -> Layout:
        return Layout.of(self.constraints[rule] for rule in sorted(rules))

    def _repaired(self, hopeless: int, at_least: int) -> Compromise:
        attempts = self.placements.values()
        furthest = max(attempts, key=lambda placement: len(placement.seats), default=Placement({}, False, False))
        start = self._layout(self.possible).in_order(furthest.filled(self.sizes, self.random), self.random)
        constraints = [self.constraints[rule] for rule in sorted(self.possible)]
        team_of = repair(constraints, start, at_least, self.random, Budget(REPAIR_STEPS, self.budget))
        kept = [constraint for constraint in constraints if constraint.holds(team_of, len(self.sizes))]
        teams = split_of(team_of)
        breaks = len(constraints) - len(kept)
        options = [Option(Layout.of(kept), teams)]
        return Compromise(options, hopeless + breaks, breaks == at_least, not breaks, self._steps_taken())

    def _steps_taken(self) -> int:
        return SEARCH_STEPS - self.budget.left
