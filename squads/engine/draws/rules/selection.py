"""The people who play, and the rules as they apply to them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from squads.engine.draws.problem import Split
from squads.engine.draws.request import Pin
from squads.engine.draws.result import BrokenRule, Cause, Reason

from .conflicts import Compromise, Conflicts
from .constraints import Constraint, Demand, team_numbers


class Selection:
    """`faults` are the rules that this choice of players breaks, by number, and `constraints` are left to the teams.

    With `partly`, a rule that lacks someone on the bench is a constraint too, for those of its people who play.
    """

    def __init__(
        self,
        demands: Sequence[Demand],
        players: Iterable[int],
        sizes: Sequence[int],
        random: Random,
        partly: bool = False,
    ) -> None:
        self.demands, self.players = demands, sorted(players)
        self.place = {person: place for place, person in enumerate(self.players)}
        self.faults: dict[int, Reason] = {}
        self.constraints: list[Constraint] = []
        for number, demand in enumerate(demands):
            playing = tuple(self.place[person] for person in demand.people if person in self.place)
            if fault := demand.fault(len(playing), len(sizes)):
                self.faults[number] = fault
            applies = fault is None or (partly and fault.cause == Cause.SITS_OUT)
            if applies and len(playing) >= (1 if isinstance(demand.rule, Pin) else 2):
                self.constraints.append(Constraint(demand.rule, number, playing))
        self._sizes, self._random = sizes, random

    @cached_property
    def conflicts(self) -> Conflicts:
        return Conflicts(self.constraints, self._sizes, self._random)

    @cached_property
    def compromise(self) -> Compromise:
        return self.conflicts.compromise()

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
