"""The one way in for a list of people: work out what it would change, show that, and then do just that."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.common.seen import require_seen
from rosters.common.wording import counted
from rosters.files import Person
from rosters.files.cells import format_number
from rosters.groups.imports import details
from rosters.groups.imports.rules import ListedRule, compare_rules
from rosters.groups.services.rosters import create_roster, find_roster
from rosters.groups.services.rules import add_rule, delete_rule
from rosters.models import Membership, Player, Roster
from rosters.players.services.players import name_key, players_by_name, require_room
from rosters.players.services.ratings import current_ratings, rate_players, ratings_by
from rosters.tokens import digest

CHANGES_SHOWN = 100
OUTDATED = "The list or the league has changed since that preview. Look at the changes again."


class Change(NamedTuple):
    """To something that is already there: a player, or with no `player` the roster or the rules."""

    name: str
    what: list[str]
    player: int | None = None


class Imported(NamedTuple):
    roster: Roster | None
    added: int
    updated: int

    def __str__(self) -> str:
        return f"Added {counted(self.added, 'new player')} and updated {self.updated:,}."


class ImportPlan:
    """Making one stores nothing. One that will be carried out is made under the league's lock.

    Everyone joins `roster`: one that was chosen, or the name of one, which is made if need be.
    Players are known by their `name_key`.
    """

    def __init__(
        self,
        member: Membership,
        people: Sequence[Person],
        roster: Roster | str | None = None,
        rules: Sequence[ListedRule] | None = None,
    ) -> None:
        self.member, self.league = member, member.league
        if roster and self.league.is_lol:
            raise ValidationError({"roster": "A League of Legends league has no rosters."})
        self.roster_name = roster if isinstance(roster, str) else None
        self.roster = find_roster(self.league, roster) if isinstance(roster, str) else roster
        self.known = players_by_name(self.league)
        self.listed = self.identify(people)
        self.added = {
            key: Player(league=self.league, name=person.name)
            for key, person in self.listed.items()
            if key not in self.known
        }
        require_room(self.league, len(self.added))
        self.players = self.known | self.added
        self.details = {
            key: news
            for key, person in self.listed.items()
            if (news := details.new_details(self.players[key], person, is_lol=self.league.is_lol))
        }
        self.own_ratings = ratings_by(member)
        self.ratings = self._new_ratings()
        self.new_rules, self.outdated_rules = (
            ([], []) if rules is None else compare_rules(self.league, self.roster, rules, self.listed)
        )

    def identify(self, people: Sequence[Person]) -> dict[str, Person]:
        return {name_key(person.name): person for person in people}

    def _new_ratings(self) -> dict[str, float]:
        """An export holds means, and so other organisers' ratings, which must not become the importer's."""
        others = current_ratings(self.league).exclude(rater_id=self.member.user_id)
        rated_by_others = set(others.values_list("player_id", flat=True))
        return {
            key: person.rating
            for key, person in self.listed.items()
            if person.rating is not None
            and person.rating != self.own_ratings.get(pk := self.players[key].pk)
            and not (person.has_exported_rating and pk in rated_by_others)
        }

    @property
    def already_here(self) -> int:
        return len(self.listed) - len(self.added)

    def describe_updates(self) -> defaultdict[str, list[str]]:
        """What becomes different about each known player."""
        updates = defaultdict(list)
        for key, rating in self.ratings.items():
            if key in self.known:
                own = self.own_ratings.get(self.known[key].pk)
                updates[key].append(
                    f"your rating: {'none' if own is None else format_number(own)} → {format_number(rating)}"
                )
        for key, news in self.details.items():
            if key in self.known:
                updates[key] += [details.describe(self.known[key], field, value) for field, value in news.items()]
        return updates

    @cached_property
    def updates(self) -> dict[str, list[str]]:
        return self.describe_updates()

    @cached_property
    def changes(self) -> list[Change]:
        """All that it would do besides adding players. If there is any, a page asks first."""
        updates = dict(self.updates)
        if joined := self.roster or self.roster_name:
            members = set(self.roster.players.values_list("pk", flat=True)) if self.roster else set()
            for key in self.listed:
                if key in self.known and self.known[key].pk not in members:
                    updates[key] = [*updates.get(key, ()), f"joins {joined}"]
        players = [Change(self.known[key].name, what, self.known[key].pk) for key, what in updates.items()]
        return [*self._roster_changes(), *players]

    def _roster_changes(self) -> list[Change]:
        changes = []
        if self.roster and self.roster_name:
            changes.append(Change(self.roster.name, ["is a roster already, and these people go into it"]))
        for rule in self.outdated_rules:
            changes.append(
                Change("Rule" if rule.roster_id else "League-wide rule", [f"delete “{ListedRule.of(rule)}”"])
            )
        return changes + [Change("Rule", [f"add “{rule}”"]) for rule in self.new_rules if self.roster]

    @property
    def shown_changes(self) -> list[Change]:
        return self.changes[:CHANGES_SHOWN]

    @property
    def more_changes(self) -> int:
        return len(self.changes[CHANGES_SHOWN:])

    @cached_property
    def version(self) -> str:
        return digest(repr([list(self.added), self.changes]))

    def must_ask(self, seen: str) -> bool:
        return bool(self.changes) and seen != self.version

    @transaction.atomic
    def carry_out(self, seen: str | None = None, *, keep: bool = False) -> Imported:
        """With `keep`, known players still join the roster, but their details stay, and so does every rule."""
        self.league.lock()
        if seen:
            require_seen(seen, self.version, OUTDATED, "seen")
        updated = 0 if keep else len(self.updates)
        self.write_players(self.added if keep else self.players)
        roster = self.roster or (create_roster(self.league, self.roster_name) if self.roster_name else None)
        if roster:
            roster.players.add(*(self.players[key].pk for key in self.listed))
        self._write_rules(roster, keep)
        return Imported(roster, len(self.added), updated)

    def write_players(self, players: dict[str, Player]) -> None:
        written: dict[str, dict[str, Any]] = {key: news for key, news in self.details.items() if key in players}
        for key, news in written.items():
            for field, value in news.items():
                setattr(players[key], field, value)
        Player.objects.bulk_create(self.added.values())
        # An upsert, because bulk_update takes seconds on a long list.
        Player.objects.bulk_create(
            (players[key] for key in written if key in self.known),
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=list(details.LABELS),
        )
        rate_players(self.member, {players[key]: rating for key, rating in self.ratings.items() if key in players})

    def _write_rules(self, roster: Roster | None, keep: bool) -> None:
        kept = [ListedRule.of(rule) for rule in self.outdated_rules if keep]
        for outdated in () if keep else self.outdated_rules:
            delete_rule(outdated)
        for rule in self.new_rules:
            if not any(map(rule.contradicts, kept)):
                players = [self.players[key] for key in rule.people]
                add_rule(self.league, rule.kind, players, roster, rule.team, rule.tag)
