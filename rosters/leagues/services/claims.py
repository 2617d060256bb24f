"""A member says which player they are, and an admin answers."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from rosters.files.cells import clean
from rosters.leagues.services.members import link_player, require_free, require_playerless
from rosters.models import League, Membership, Player, PlayerClaim
from rosters.players.services.players import add_player, name_key, players_by_name


def open_claims(league: League) -> QuerySet[PlayerClaim]:
    claims = PlayerClaim.objects.filter(membership__league=league).exclude(player__is_erased=True)
    return claims.select_related("membership__user", "player")


@transaction.atomic
def claim_player(member: Membership, player: Player | None = None, name: str = "") -> PlayerClaim:
    """Ask to be this player, or the one of this name, who may be new. An admin's request is granted at once."""
    if bool(player) == bool(name := clean(name)):
        raise ValidationError("Either pick a player or give a new name.")
    member.league.lock()
    require_playerless(member)
    if player := player or players_by_name(member.league).get(name_key(name)):
        require_free(player)
    PlayerClaim.objects.filter(membership=member).delete()
    claim = PlayerClaim.objects.create(membership=member, player=player, new_name="" if player else name)
    if member.is_admin:
        approve_claim(claim)
    return claim


@transaction.atomic
def approve_claim(claim: PlayerClaim) -> None:
    league = claim.membership.league
    claim.player = claim.player or add_player(league, claim.new_name)
    link_player(claim.membership, claim.player)
