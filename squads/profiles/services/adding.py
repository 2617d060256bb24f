"""Adding players, with their Riot accounts where the league has them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError

from riot_sync.accounts import link_accounts, players_by_riot_id
from riot_sync.models import Sync
from riot_sync.riot_ids import RiotId, parse_riot_id
from riot_sync.syncs import sync_if_possible
from rosters.files import Note, Person
from rosters.files.cells import clean
from rosters.files.problems import quoted
from rosters.groups.imports.plan import ImportPlan
from rosters.models import Membership, Player, Roster
from rosters.players.services.players import name_key


def plan_import(member: Membership, people: Sequence[Person], roster: Roster | str | None = None) -> ImportPlan:
    return (LolImportPlan if member.league.is_lol else ImportPlan)(member, people, roster)


def sync_new_accounts(plan: ImportPlan) -> Sync | None:
    """For after the plan is carried out."""
    return sync_if_possible(plan.league) if isinstance(plan, LolImportPlan) and plan.links else None


class LolImportPlan(ImportPlan):
    """A Riot ID finds its player under any name. `links` holds the IDs that are new, each with its player's key."""

    links: dict[RiotId, str]
    known_ids: list[RiotId]

    def identify(self, people: Sequence[Person]) -> dict[str, Person]:
        self.links, self.known_ids = {}, []
        owners = {key: player.name for key, player in players_by_riot_id(self.league).items()}
        have_accounts = set(map(name_key, owners.values()))
        listed: dict[str, Person] = {}
        for person in people:
            ids = [_riot_id(person, text) for text in person.riot_ids]
            name = person.name
            if ids and name_key(name) in (name_key(ids[0].name), name_key(str(ids[0]))):
                # A namesake with another tag is somebody else, and goes by the whole ID.
                whole = clean(str(ids[0]))
                is_taken = name_key(name) in have_accounts or name_key(whole) in self.known
                name = next((owners[each.key] for each in ids if each.key in owners), whole if is_taken else name)
            key = name_key(name)
            for riot_id in ids:
                if riot_id.key not in owners:
                    owners[riot_id.key], self.links[riot_id] = name, key
                    have_accounts.add(key)
                elif name_key(owners[riot_id.key]) == key:
                    self.known_ids.append(riot_id)
                else:
                    raise ValidationError(
                        str(Note(person.line, f"{riot_id} already belongs to {owners[riot_id.key]}."))
                    )
            listed.setdefault(key, replace(person, name=name))
        return listed

    def describe_updates(self) -> defaultdict[str, list[str]]:
        updates = super().describe_updates()
        for riot_id, key in self.links.items():
            if key in self.known:
                updates[key].append(f"gets the account {riot_id}")
        return updates

    def write_players(self, players: dict[str, Player]) -> None:
        super().write_players(players)
        link_accounts(self.league, [(players[key], riot_id) for riot_id, key in self.links.items() if key in players])


def _riot_id(person: Person, text: str) -> RiotId:
    try:
        return parse_riot_id(text)
    except ValidationError as error:
        raise ValidationError(str(Note(person.line, f"{quoted(text)} was not understood. {error.message}"))) from error
