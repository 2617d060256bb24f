"""A member says which player they are, and an admin answers."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from rosters.leagues.services.members import link_player, require_free, require_playerless
from rosters.models import League, Membership, Player, PlayerClaim
from rosters.players.services.players import add_guest


def open_claims(league: League) -> QuerySet[PlayerClaim]:
    claims = PlayerClaim.objects.filter(membership__league=league, player__is_erased=False)
    return claims.select_related("membership__user", "player")


@transaction.atomic
def claim_player(member: Membership, player: Player | None = None, name: str = "") -> Player:
    """Ask to be this player, or a new one of this name, who is a guest until then. An admin need not ask."""
    if bool(player) == bool(name):
        raise ValidationError("Either pick a player or give a new name.")
    member.league.lock()
    require_playerless(member)
    player = player or add_guest(member.league, name)
    require_free(player)
    if member.is_admin:
        link_player(member, player)
    else:
        PlayerClaim.objects.update_or_create(membership=member, defaults={"player": player})
    return player


def approve_claim(claim: PlayerClaim) -> None:
    link_player(claim.membership, claim.player)
