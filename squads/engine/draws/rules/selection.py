"""The people who play, and the rules as they apply to them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import Split
from squads.engine.draws.request import NotAlone, Pin
from squads.engine.draws.result import BrokenRule, Cause, Reason

from .backtracking import place
from .conflicts import Compromise, Conflicts, Option
from .constraints import Constraint, Demand, team_numbers
from .layout import Layout

SOFTENING_STEPS = 200_000


class Selection:
    """`faults` are the rules that this choice of players breaks, by number, and `constraints` are left to the teams.

    `remnants` are the rules that lack someone on the bench, as they apply to those of their people who play.
    """

    def __init__(self, demands: Sequence[Demand], players: Iterable[int], sizes: Sequence[int], random: Random) -> None:
        self.demands, self.players = demands, sorted(players)
        self.place = {person: index for index, person in enumerate(self.players)}
        self.faults: dict[int, Reason] = {}
        self.constraints: list[Constraint] = []
        self.remnants: list[Constraint] = []
        for number, demand in enumerate(demands):
            playing = tuple(self.place[person] for person in demand.people if person in self.place)
            if fault := demand.fault(len(playing), len(sizes)):
                self.faults[number] = fault
            if len(playing) >= (1 if isinstance(demand.rule, Pin) else 2):
                if not fault:
                    self.constraints.append(Constraint(demand.rule, number, playing))
                elif fault.cause == Cause.SITS_OUT:
                    self.remnants.append(Constraint(demand.rule, number, playing))
        self._sizes, self._random = sizes, random

    @cached_property
    def conflicts(self) -> Conflicts:
        return Conflicts(self.constraints, self._sizes, self._random)

    @cached_property
    def compromise(self) -> Compromise:
        return self.conflicts.compromise()

    @cached_property
    def softened(self) -> Compromise:
        """The compromise, with broken rules still kept for the people whom they can be kept for.

        That may cost balance, so its options no longer cover every split that breaks as few rules.
        """
        budget, strict = Budget(SOFTENING_STEPS), self.compromise
        if not self.remnants and not (
            strict.broken and any(isinstance(one.rule, NotAlone) for one in self.constraints)
        ):
            return strict
        options = [self._softened(option, budget) for option in strict.options]
        return replace(strict, options=options, complete=strict.complete and options == strict.options)

    def _softened(self, option: Option, budget: Budget) -> Option:
        broken = self.broken(option.layout.in_order(option.teams, self._random))
        kept = [constraint for rule, constraint in enumerate(self.constraints) if rule not in broken]
        # Where not everyone can have company, all but one often can.
        all_but_one = [
            replace(constraint, people=tuple(self._random.sample(constraint.people, len(constraint.people) - 1)))
            for constraint in map(self.constraints.__getitem__, broken)
            if isinstance(constraint.rule, NotAlone) and len(constraint.people) > 2
        ]
        for remnant in self.remnants + all_but_one:
            if budget.left <= 0:
                break
            layout = Layout.of([*kept, remnant])
            placement = place(layout, self._sizes, self._random, budget.part(budget.left // 2))
            if placement.complete:
                kept.append(remnant)
                option = Option(layout, placement.filled(self._sizes, self._random))
        return option

    def broken(self, split: Split) -> list[int]:
        """Places in `constraints`."""
        team_of = team_numbers(split) if self.constraints else []
        return [rule for rule, constraint in enumerate(self.constraints) if not constraint.holds(team_of, len(split))]

    def explained(self, split: Split) -> tuple[BrokenRule, ...]:
        """Every rule that these players or these teams break, in the request's order."""
        broken = self.broken(split)
        numbers = [self.constraints[rule].number for rule in broken]
        found = dict(zip(numbers, self.conflicts.explain(broken), strict=True)) if broken else {}
        found |= {number: BrokenRule(self.demands[number].rule, fault) for number, fault in self.faults.items()}
        return tuple(found[number] for number in sorted(found))

    def broken_by_hand(self, split: Split) -> tuple[BrokenRule, ...]:
        numbers = {*self.faults, *(self.constraints[rule].number for rule in self.broken(split))}
        return tuple(BrokenRule(self.demands[number].rule, Reason(Cause.BY_HAND)) for number in sorted(numbers))
