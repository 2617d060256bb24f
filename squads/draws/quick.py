"""A quick draw lives in the visitor's browser alone. It travels signed, so it needs no second check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.files import Person
from rosters.groups.services.rosters import import_people
from rosters.groups.services.rules import add_rule
from rosters.models import Membership, Roster
from rosters.players.services.players import name_key, players_by_name
from squads.draws import stored
from squads.draws.options import splits_remembered
from squads.draws.splits import Grouping, Move, Split, draw_split, given_split, renamed
from squads.engine.draws import Entrant

SALT = "quick draw"


@dataclass(frozen=True)
class QuickDraw:
    """`shown` holds the splits drawn so far, which a re-roll steers clear of."""

    split: Split
    shown: Sequence[Grouping]

    @classmethod
    def of(cls, split: Split) -> Self:
        return cls(split, [split.draw.teams])

    def rerolled(self) -> Self:
        earlier = self.split
        split = draw_split(earlier.people, earlier.options, earlier.rules, self.shown).follows(earlier)
        shown = [*self.shown, split.draw.teams][-splits_remembered(len(split.people)) :]
        return replace(self, split=split, shown=shown)

    def moved(self, move: Move) -> Self:
        earlier = self.split
        teams = move.applied(earlier.draw.teams, earlier.draw.substitutes)
        split = given_split(earlier.people, earlier.options, earlier.rules, teams, earlier.captains)
        return replace(self, split=split.follows(earlier))

    def renamed(self, names: Sequence[str]) -> Self:
        return replace(self, split=renamed(self.split, names))

    def pack(self) -> str:
        split = self.split
        people = [(person.name, person.rating, sorted(person.tags)) for person in split.people]
        parts = [split.draw.teams, split.team_names, stored.inputs_of(split), stored.outcome_of(split)]
        return signing.dumps([people, self.shown, *parts], salt=SALT, compress=True)

    @classmethod
    def unpack(cls, state: str) -> Self:
        try:
            people, shown, *parts = signing.loads(state, salt=SALT)
        except signing.BadSignature:
            raise ValidationError("These teams can no longer be read. Please draw again.") from None
        entrants = [Entrant(name, rating, frozenset(tags)) for name, rating, tags in people]
        return cls(stored.restore(entrants, *parts), shown)


@transaction.atomic
def save_as_roster(member: Membership, split: Split, name: str) -> Roster:
    """Keep a quick draw's people, ratings, tags and rules."""
    people = [Person(person.name, person.rating, tuple(sorted(person.tags))) for person in split.people]
    roster = import_people(member, people, name).roster
    assert roster is not None
    known = players_by_name(member.league)
    for rule in map(stored.rule_record, split.rules):
        players = [known[name_key(people[place].name)] for place in rule.pop("people")]
        add_rule(member.league, players=players, roster=roster, **rule)
    return roster
