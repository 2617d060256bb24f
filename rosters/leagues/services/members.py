"""Who is in a league, at what level, and as which player."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from rosters.common import access
from rosters.models import ApiToken, League, Membership, Player, PlayerClaim
from rosters.players.services.players import update_player


def with_players(memberships: QuerySet[Membership]) -> QuerySet[Membership]:
    """Adds `player_id` and `player_name`, which are None for a member who has no player."""
    player = Player.objects.filter(league=OuterRef("league"), user=OuterRef("user")).order_by()
    return memberships.annotate(player_id=Subquery(player.values("pk")), player_name=Subquery(player.values("name")))


def free_players(league: League) -> QuerySet[Player]:
    return league.players.filter(user=None)


@transaction.atomic
def update_member(actor: Membership, member: Membership, **changes: Any) -> None:
    """Change the member's `level`, their `player`, or both."""
    lock_members(actor, member)
    if changes.get("level", member.level) != member.level:
        access.require_level(actor, access.OWNER)
        require_other_owner(member)
        member.level = changes["level"]
        member.save(update_fields=["level"])
    if "player" in changes:
        link_player(member, changes["player"])


@transaction.atomic
def remove_member(actor: Membership, member: Membership) -> None:
    """Anyone may remove themselves. Their player stays in the league, with its history."""
    lock_members(actor, member)
    if actor != member:
        access.require_level(actor, access.OWNER if member.is_admin else access.ADMIN)
    require_other_owner(member)
    link_player(member, None)
    ApiToken.objects.filter(user=member.user, league=member.league).delete()
    member.delete()


@transaction.atomic
def link_player(member: Membership, player: Player | None) -> None:
    """Make this the member's one player. A guest becomes a regular, and keeps their games."""
    league = member.league
    league.lock()
    if player and league.players.filter(pk=player.pk, user=member.user).exists():
        return
    for former in league.players.filter(user=member.user):
        update_player(former, user=None)
    if player:
        require_free(player)
        update_player(player, user=member.user, is_guest=False)
        player.invitations.all().delete()
        PlayerClaim.objects.filter(membership=member).delete()
        Membership.objects.filter(pk=member.pk).update(was_refused=False)
        refuse_claims(player.claims.all())


@transaction.atomic
def refuse_claims(claims: QuerySet[PlayerClaim]) -> None:
    """The league's home tells their members."""
    Membership.objects.filter(claim__in=claims).update(was_refused=True)
    claims.delete()


def require_free(player: Player) -> None:
    if not free_players(player.league).filter(pk=player.pk).exists():
        raise ValidationError({"player": f"{player} already belongs to another member."})


def require_playerless(member: Membership) -> None:
    if player := member.league.players.filter(user=member.user).first():
        raise ValidationError(f"You are already {player} in this league. An admin can change that.")


def require_other_owner(member: Membership) -> None:
    owners = member.league.memberships.filter(level=access.OWNER)
    if member.is_owner and not owners.exclude(pk=member.pk).exists():
        raise ValidationError(f"{member.user} is the only owner of {member.league}. Make someone else an owner first.")


def lock_members(actor: Membership, member: Membership) -> None:
    """Read both levels again under the league's lock, so that two owners cannot unmake each other at once."""
    actor.league.lock()
    levels = dict(actor.league.memberships.filter(pk__in=[actor.pk, member.pk]).values_list("pk", "level"))
    for each in (actor, member):
        if each.pk not in levels:
            raise ValidationError(f"{each.user} is no longer in this league.")
        each.level = levels[each.pk]
