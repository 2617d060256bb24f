from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.common import access
from rosters.files.cells import clean
from rosters.models import League, Membership, Player

MAX_PLAYERS = 5000
ADMIN_FIELDS = frozenset({"entered_rank", "tags", "is_guest"})
LOL_FIELDS = frozenset({"main_role", "offered_roles", "refused_roles", "entered_rank"})


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or a phone's curly apostrophe are the same name."""
    return clean(name).casefold().replace("’", "'")


def players_by_name(league: League) -> dict[str, Player]:
    return {name_key(player.name): player for player in league.players.all()}


def require_room(league: League, newcomers: int) -> None:
    if league.players.count() + newcomers > MAX_PLAYERS:
        raise ValidationError(f"A league holds {MAX_PLAYERS:,} players at most.")


@transaction.atomic
def add_player(league: League, name: str, **details: Any) -> Player:
    league.lock()
    require_room(league, 1)
    return update_player(Player(league=league), name=name, **details)


@transaction.atomic
def add_guest(league: League, name: str) -> Player:
    """A guest who has been here before keeps their history."""
    league.lock()
    known = players_by_name(league).get(name_key(name))
    return known if known and known.is_guest else add_player(league, name, is_guest=True)


@transaction.atomic
def update_player(player: Player, **changes: Any) -> Player:
    player.league.lock()
    if player.pk and changes.get("name", player.name) != player.name:
        changes["former_names"] = player.with_former_names(player.name)
    if "entered_rank" in changes:
        changes.setdefault("is_rank_a_guess", False)
    for field, value in changes.items():
        setattr(player, field, value)
    player.name = clean(player.name)
    player.clean_fields(exclude=["league", "user"])
    if "name" in changes:
        require_free_name(player)
    if set(player.refused_roles) & {player.main_role, *player.offered_roles}:
        raise ValidationError({"refused_roles": "A role cannot be both played and refused."})
    player.save(update_fields=changes if player.pk else None)
    player.league.touch()
    return player


def edit_player(member: Membership, player: Player, **changes: Any) -> Player:
    """Members may edit their own player, but not what the organisers say of them."""
    access.require_editable(member, player)
    if ADMIN_FIELDS & changes.keys():
        access.require_level(member, access.ADMIN)
    return update_player(player, **changes)


def require_free_name(player: Player) -> None:
    others = player.league.players.exclude(pk=player.pk).values_list("name", flat=True)
    if name_key(player.name) in map(name_key, others):
        raise ValidationError({"name": f"This league already has a player called {player.name}."})
