"""Adding players, with their Riot accounts where the league has them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction

from riot_sync.accounts import link_accounts, players_by_riot_id
from riot_sync.riot_ids import RiotId, parse_riot_id, read_riot_ids
from rosters.files import Note, Person
from rosters.files.cells import clean
from rosters.files.problems import quoted
from rosters.groups.services.rosters import Import, import_people
from rosters.models import League, Membership, Player
from rosters.players.services.players import name_key, players_by_name, require_room


@dataclass
class Paste:
    """`linked` went to a player of that name who had no account yet."""

    added: list[RiotId] = field(default_factory=list)
    linked: list[RiotId] = field(default_factory=list)
    known: list[RiotId] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


@transaction.atomic
def paste_riot_ids(league: League, text: str) -> Paste:
    ids, unread = read_riot_ids(text)
    if not ids:
        raise ValidationError({"text": "There is no Riot ID in that. One looks like Name#TAG."})
    league.lock()
    owners, players = players_by_riot_id(league), players_by_name(league)
    taken = {name_key(player.name) for player in owners.values()}
    paste, links = Paste(unread=unread), []
    for riot_id in ids:
        if riot_id.key in owners:
            paste.known.append(riot_id)
            continue
        # A namesake with another tag is somebody else, and goes by the whole ID.
        name = clean(str(riot_id) if name_key(riot_id.name) in taken else riot_id.name) or str(riot_id)
        taken.add(key := name_key(name))
        (paste.linked if key in players else paste.added).append(riot_id)
        links.append((players.setdefault(key, Player(league=league, name=name)), riot_id))
    require_room(league, len(paste.added))
    Player.objects.bulk_create(player for player in players.values() if player.pk is None)
    link_accounts(league, links)
    return paste


@transaction.atomic
def import_players(member: Membership, people: Sequence[Person], roster_name: str | None = None) -> Import:
    """`import_people`, and in a League of Legends league their accounts too."""
    league = member.league
    if not league.is_lol:
        return import_people(member, people, roster_name)
    if roster_name:
        raise ValidationError({"roster": "A League of Legends league has no rosters."})
    league.lock()
    before = set(league.players.values_list("pk", flat=True))
    done = import_people(member, people)
    players = players_by_name(league)
    links = [(players[name_key(person.name)], _riot_id(person, text)) for person in people for text in person.riot_ids]
    gained = link_accounts(league, links) & before
    return done._replace(changed=done.changed | gained)


def _riot_id(person: Person, text: str) -> RiotId:
    try:
        return parse_riot_id(text)
    except ValidationError as error:
        raise ValidationError(str(Note(person.line, f"{quoted(text)} was not understood. {error.message}"))) from error
