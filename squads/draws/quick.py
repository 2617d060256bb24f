"""A quick draw lives in the visitor's browser alone. It travels signed, so it needs no second check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import msgspec
from django.core import signing
from django.core.exceptions import ValidationError

from squads.draws.options import Options, splits_remembered
from squads.draws.splits import Grouping, Move, Split, draw_split, given_split, renamed
from squads.draws.stored import Inputs, Outcome, restore
from squads.engine.draws import Entrant, Rule

SALT = "quick draw"


class PackedDraw(msgspec.Struct, array_like=True):
    people: list[tuple[str, float | None, frozenset[str]]]
    shown: Sequence[Grouping]
    teams: Grouping
    team_names: Sequence[str]
    inputs: Inputs
    outcome: Outcome


@dataclass(frozen=True)
class QuickDraw:
    """`shown` holds the splits drawn so far, which a re-roll steers clear of."""

    split: Split
    shown: Sequence[Grouping]

    @classmethod
    def of(cls, split: Split) -> Self:
        return cls(split, [split.draw.teams])

    def rerolled(
        self, people: Sequence[Entrant], options: Options, rules: Sequence[Rule], reserves: Sequence[int] = ()
    ) -> Self:
        """Draw what the form holds now. If that has been edited, the count of draws starts again."""
        earlier = self.split
        is_edited = (list(people), options, list(rules), list(reserves)) != (
            list(earlier.people),
            earlier.options,
            list(earlier.rules),
            list(earlier.reserves),
        )
        shown = [] if is_edited else self.shown
        split = draw_split(people, options, rules, shown, reserves=reserves).follows(earlier)
        remembered = [*shown, split.draw.teams][-splits_remembered(len(people)) :]
        return replace(self, split=replace(split, number=1) if is_edited else split, shown=remembered)

    def moved(self, move: Move) -> Self:
        earlier = self.split
        teams = move.applied(earlier.draw.teams, earlier.draw.substitutes)
        captains = {person: team for team, person in enumerate(earlier.captains)}
        split = given_split(earlier.people, earlier.options, earlier.rules, teams, captains, reserves=earlier.reserves)
        return replace(self, split=split.follows(earlier))

    def renamed(self, names: Sequence[str]) -> Self:
        return replace(self, split=renamed(self.split, names))

    def pack(self) -> str:
        split = self.split
        people = [(person.name, person.rating, person.tags) for person in split.people]
        packed = PackedDraw(people, self.shown, split.draw.teams, split.team_names, Inputs.of(split), Outcome.of(split))
        return signing.dumps(msgspec.to_builtins(packed), salt=SALT, compress=True)

    @classmethod
    def unpack(cls, state: str) -> Self:
        try:
            packed = msgspec.convert(signing.loads(state, salt=SALT), PackedDraw)
        except (signing.BadSignature, msgspec.ValidationError):
            raise ValidationError("These teams can no longer be read. Please draw again.") from None
        people = [Entrant(*person) for person in packed.people]
        return cls(restore(people, packed.teams, packed.team_names, packed.inputs, packed.outcome), packed.shown)
