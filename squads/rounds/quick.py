"""The front page's plan lives in the visitor's browser alone, signed, as a quick draw does."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

import msgspec
from django.core import signing
from django.core.exceptions import ValidationError

from rosters.files import PeopleList, read_people
from rosters.files.attributes import BETWEEN, attributes_in
from squads.draws.splits import entrants
from squads.draws.stored import StoredRule
from squads.engine.draws import Entrant, Rule
from squads.rounds.plans import Plan, changed, plan_for
from squads.rounds.stored import StoredPlan

SALT = "quick rounds"
CELL_BREAKS = re.compile("[,;\t]")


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

    def read_arrivals(self, text: str) -> list[Entrant]:
        """People type a row of their list without its headings, so the "F" of "Noor, F" is known by its value."""
        values, lines, attributes = self._attribute_values(), [], []
        for line in filter(str.strip, text.splitlines()):  # A name above a gap would be taken for a title.
            name, *cells = map(str.strip, CELL_BREAKS.split(line))
            attributes.append(tuple(values[cell.lower()] for cell in cells if cell.lower() in values))
            others = [cell for cell in cells if cell.lower() not in values]
            lines.append(", ".join([name, *others]) if attributes[-1] else line)
        found = read_people("\n".join(lines)).everyone
        extra = dict(enumerate(attributes, 1))
        people = (replace(each, attributes=each.attributes + extra.get(each.line, ())) for each in found)
        return entrants(PeopleList(tuple(people)))[0]

    def _attribute_values(self) -> dict[str, tuple[str, str]]:
        """Those that can mean only one thing, each with its attribute. Among rated people a number is a rating."""
        tags = (tag for counts in attributes_in(person.tags for person in self.people).values() for tag in counts)
        pairs = [(name, value) for name, _, value in (tag.partition(BETWEEN) for tag in tags)]
        uses, is_rated = Counter(value for _, value in pairs), any(each.rating is not None for each in self.people)
        return {
            value: (name, value) for name, value in pairs if uses[value] == 1 and not (is_rated and value.isdigit())
        }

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
