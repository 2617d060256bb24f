"""A member says which player they are, and an admin answers."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from rosters.files.cells import clean
from rosters.leagues.services.members import link_player, require_free, require_playerless
from rosters.leagues.signals import claim_approved, claim_made
from rosters.models import League, Membership, Player, PlayerClaim
from rosters.players.services.players import add_player, name_key, players_by_name, update_player


def open_claims(league: League) -> QuerySet[PlayerClaim]:
    claims = PlayerClaim.objects.filter(membership__league=league).exclude(player__is_erased=True)
    return claims.select_related("membership__user", "membership__league", "player")


@transaction.atomic
def claim_player(member: Membership, player: Player | None = None, name: str = "", **details: Any) -> PlayerClaim:
    """Ask to be this player, or the one of this name, who may be new. An admin's request is granted at once.

    The `details` are a `riot_id`, a `main_role` and `offered_roles`, which the player gets on approval.
    """
    if bool(player) == bool(name := clean(name)):
        raise ValidationError("Either pick a player or give a new name.")
    if any(details.values()) and not member.league.is_lol:
        raise ValidationError("Only a League of Legends league has Riot IDs and roles.")
    member.league.lock()
    require_playerless(member)
    if player := player or players_by_name(member.league).get(name_key(name)):
        require_free(player)
    PlayerClaim.objects.filter(membership=member).delete()
    claim = PlayerClaim.objects.create(membership=member, player=player, new_name="" if player else name, **details)
    claim_made.send(PlayerClaim, claim=claim)
    Membership.objects.filter(pk=member.pk).update(was_refused=False)
    if member.is_admin:
        approve_claim(claim)
    return claim


@transaction.atomic
def approve_claim(claim: PlayerClaim) -> None:
    league = claim.membership.league
    claim.player = claim.player or add_player(league, claim.new_name)
    link_player(claim.membership, claim.player)
    if claim.main_role or claim.offered_roles:
        _state_roles(claim.player, claim.main_role, claim.offered_roles)
    claim_approved.send(PlayerClaim, claim=claim)


def _state_roles(player: Player, main_role: str, offered_roles: list[str]) -> None:
    """What was left empty stays as it is."""
    main_role = main_role or player.main_role
    offered = [role for role in offered_roles or player.offered_roles if role != main_role]
    refused = [role for role in player.refused_roles if role not in {main_role, *offered}]
    update_player(player, main_role=main_role, offered_roles=offered, refused_roles=refused)
