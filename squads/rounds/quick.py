"""The front page's plan lives in the visitor's browser alone, signed, as a quick draw does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

import msgspec
from django.core import signing
from django.core.exceptions import ValidationError

from squads.draws.stored import StoredRule
from squads.engine.draws import Entrant, Rule
from squads.rounds.plans import Plan, changed, plan_for
from squads.rounds.stored import StoredPlan

SALT = "quick rounds"


class PackedRounds(msgspec.Struct, array_like=True):
    people: list[tuple[str, float | None, frozenset[str]]]
    rules: list[StoredRule]
    plan: StoredPlan
    is_replanned: bool


@dataclass(frozen=True)
class QuickRounds:
    """`people` and `rules` keep whoever has left, who may come back."""

    people: Sequence[Entrant]
    rules: Sequence[Rule]
    plan: Plan
    is_replanned: bool = False

    def replanned(self, after: int, leaving: Collection[int], arriving: Sequence[Entrant]) -> Self:
        """Someone who arrives under a known name is that person, with any rating and tags that they now bring."""
        people, arrivals = list(self.people), {}
        known = {person.name.casefold(): place for place, person in enumerate(people)}
        for person in arriving:
            if (place := known.get(person.name.casefold(), len(people))) == len(people):
                people.append(person)
            before = people[place]
            rating = before.rating if person.rating is None else person.rating
            people[place], arrivals[place] = Entrant(before.name, rating, before.tags | person.tags), before.name
        plan, present = self.plan, changed(self.plan.present, leaving, arrivals)
        plan = plan_for(people, present, plan.options, len(plan.rounds), self.rules, plan.first(after))
        return replace(self, people=people, plan=plan, is_replanned=True)

    def pack(self) -> str:
        people = [(person.name, person.rating, person.tags) for person in self.people]
        plan = StoredPlan.of(self.plan, {place: place for place in range(len(people))})
        packed = PackedRounds(people, list(map(StoredRule.of, self.rules)), plan, self.is_replanned)
        return signing.dumps(msgspec.to_builtins(packed), salt=SALT, compress=True)

    @classmethod
    def unpack(cls, state: str) -> Self:
        try:
            packed = msgspec.convert(signing.loads(state, salt=SALT), PackedRounds)
        except (signing.BadSignature, msgspec.ValidationError):
            raise ValidationError("These rounds can no longer be read. Please plan them again.") from None
        people = [Entrant(*person) for person in packed.people]
        rules, plan = [rule.restored() for rule in packed.rules], packed.plan.restored(people, range(len(people)))
        return cls(people, rules, plan, packed.is_replanned)
