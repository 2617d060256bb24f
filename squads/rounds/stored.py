"""The JSON that a league keeps of a plan, and the front page too. It names nobody: people go by their seat's number.

Stored plans must open in every later release: add fields with defaults, and migrate any other change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from msgspec import Struct

from squads.draws import stored as draws
from squads.draws.splits import Grouping
from squads.engine.draws import Entrant
from squads.rounds.plans import Outcome, Plan, Round


class StoredRound(Struct):
    """A stored draw, in which people go by their place in `seats`."""

    seats: list[int]
    ratings: list[float | None]
    teams: Grouping
    team_names: Sequence[str]
    inputs: draws.Inputs
    outcome: draws.Outcome


class StoredPlan(Struct):
    rounds: list[StoredRound]
    outcome: Outcome

    @classmethod
    def of(cls, plan: Plan, seat_of: Mapping[int, int]) -> Self:
        """`seat_of` goes by id."""
        rounds = [
            StoredRound(
                [seat_of[each] for each in ids],
                [person.rating for person in split.people],
                split.draw.teams,
                split.team_names,
                draws.Inputs.of(split),
                draws.Outcome.of(split),
            )
            for split, ids in plan.rounds
        ]
        return cls(rounds, plan.outcome)

    def restored(self, people: Sequence[Entrant], ids: Sequence[int]) -> Plan:
        """Both go by seat."""

        def restore(one: StoredRound) -> Round:
            there = [replace(people[seat], rating=rating) for seat, rating in zip(one.seats, one.ratings, strict=True)]
            split = draws.restore(there, one.teams, one.team_names, one.inputs, one.outcome)
            return Round(split, [ids[seat] for seat in one.seats])

        return Plan(list(map(restore, self.rounds)), self.outcome)
