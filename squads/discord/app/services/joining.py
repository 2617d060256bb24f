"""How someone in a league's channel becomes one of its members and players."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from riot_sync.accounts import players_by_riot_id
from riot_sync.riot_ids import parse_riot_id
from rosters.common import access
from rosters.files.cells import clean
from rosters.leagues.services.claims import approve_claim, claim_player
from rosters.models import League, Membership, Player
from rosters.players.services.players import name_key, players_by_name, update_player
from squads.discord.app.callers import find_member
from squads.discord.app.interactions import Person
from squads.discord.app.services.identities import user_of
from squads.models import DiscordChannel, JoinRequest

MAX_WAITING = 200


def open_requests(league: League) -> QuerySet[JoinRequest]:
    requests = JoinRequest.objects.filter(channel__league=league).exclude(player__is_erased=True)
    return requests.select_related("channel__league", "player")


@transaction.atomic
def join(channel: DiscordChannel, person: Person, text: str, tap: str = "") -> JoinRequest | None:
    """`text` is their name or Riot ID. Gives their request if it has to wait for an admin."""
    league = channel.league
    league.lock()
    channel.refresh_from_db(fields=["joins_at_once"])
    member = find_member(channel, person.id)
    if member and member.player:
        return None
    player, name, riot_id = _named_by(league, clean(text))
    if player and player.user_id:
        raise ValidationError(
            f"{player} already has a login. If that is you, log in on the site and link Discord under Your account. "
            "If not, give another name."
        )
    request = JoinRequest(
        channel=channel,
        discord_id=person.id,
        username=person.username,
        player=player,
        name=name,
        riot_id=riot_id,
        tap=tap,
    )
    channel.join_requests.filter(discord_id=person.id).delete()
    if (member and member.is_admin) or (channel.joins_at_once and not player):
        _let_in(request)
        return None
    if open_requests(league).count() >= MAX_WAITING:
        raise ValidationError("Too many people are waiting to be let in. Ask an admin of the league directly.")
    request.save()
    return request


def keep_tap(request: JoinRequest, tap: str) -> None:
    JoinRequest.objects.filter(pk=request.pk).update(tap=tap)


@transaction.atomic
def approve(member: Membership, request_id: int) -> JoinRequest:
    request = _answered(member, request_id)
    if not request.player and name_key(request.name) in players_by_name(member.league):
        # The admin was shown a newcomer, and must not hand over a player unawares.
        raise ValidationError(f"The league now has a player called {request.name}. Decline, and let them ask again.")
    _let_in(request)
    return request


@transaction.atomic
def decline(member: Membership, request_id: int) -> JoinRequest:
    return _answered(member, request_id)


def _answered(member: Membership, request_id: int) -> JoinRequest:
    access.require_level(member, access.ADMIN)
    member.league.lock()
    request = get_object_or_404(open_requests(member.league), pk=request_id)
    JoinRequest.objects.filter(pk=request_id).delete()
    return request


def _named_by(league: League, text: str) -> tuple[Player | None, str, str]:
    """The player if there is one, their name, and the Riot ID if that is what was given."""
    if not text:
        raise ValidationError("Give your name.")
    players = players_by_name(league)
    if not (league.is_lol and "#" in text):
        player = players.get(name_key(text))
        return player, player.name if player else text, ""
    riot_id, owners = parse_riot_id(text), players_by_riot_id(league)
    namesake = players.get(name_key(riot_id.name))
    # A namesake with another Riot ID is somebody else, as in a pasted list.
    name = clean(str(riot_id) if namesake in owners.values() else riot_id.name)
    player = owners.get(riot_id.key) or players.get(name_key(name))
    return player, player.name if player else name, str(riot_id)


def _let_in(request: JoinRequest) -> None:
    league = request.channel.league
    member, _ = league.memberships.get_or_create(user=user_of(Person(request.discord_id, request.username)))
    claim = claim_player(member, request.player, "" if request.player else request.name, riot_id=request.riot_id)
    if not member.is_admin:
        approve_claim(claim)
    update_player(league.players.get(user=member.user), discord_id=request.discord_id)
