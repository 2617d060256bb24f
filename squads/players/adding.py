"""Adding players, with their Riot accounts where the league has them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction

from riot_sync import accounts
from riot_sync.models import AccountLink, Participation
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot_ids import RiotId, parse_riot_id, read_riot_ids
from rosters.models import League, Membership, Player
from rosters.reading import Note, Person
from rosters.reading.cells import clean
from rosters.reading.problems import quoted
from rosters.services.players import name_key, players_by_name, require_room
from rosters.services.rosters import Import, import_people

MAX_RIOT_IDS = 1000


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
    owners, players = accounts.players_by_riot_id(league), players_by_name(league)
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


@transaction.atomic
def set_accounts(player: Player, riot_ids: Sequence[RiotId]) -> None:
    player.league.lock()
    wanted = {riot_id.key for riot_id in riot_ids}
    for link in player.account_links.select_related("account").exclude(account__lookup_key__in=wanted):
        accounts.unlink_account(player, link.account)
    link_accounts(player.league, [(player, riot_id) for riot_id in riot_ids])


def link_accounts(league: League, links: Sequence[tuple[Player, RiotId]]) -> set[int]:
    """Many links for one rebuild of the profiles. Returns the ids of the players who gained an account."""
    if len(links) > MAX_RIOT_IDS:
        raise ValidationError(f"Add {MAX_RIOT_IDS:,} Riot IDs at most at a time.")
    owners, new = accounts.players_by_riot_id(league), []
    for player, riot_id in links:
        if riot_id.key not in owners:
            owners[riot_id.key] = player
            new.append(AccountLink(league=league, player=player, account=accounts.find_or_add_account(league, riot_id)))
        elif owners[riot_id.key] != player:
            raise ValidationError({"riot_ids": f"{riot_id} already belongs to {owners[riot_id.key]} in this league."})
    gains = Counter(link.player for link in new)
    for player, count in gains.items():
        accounts.require_room(player, count)
    if AccountLink.objects.bulk_create(new):
        # A history that the site already has may hold games with the league's other players.
        has_history = Participation.objects.filter(account__in=[link.account for link in new]).exists()
        rebuild_profiles(league, None if has_history else gains)
    return {player.pk for player in gains}


def _riot_id(person: Person, text: str) -> RiotId:
    try:
        return parse_riot_id(text)
    except ValidationError as error:
        raise ValidationError(str(Note(person.line, f"{quoted(text)} was not understood. {error.message}"))) from error
