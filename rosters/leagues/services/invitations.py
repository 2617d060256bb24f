from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rosters.accounts.services.users import signing_up
from rosters.common import limits
from rosters.leagues.services.members import link_player, require_free, require_playerless
from rosters.models import Invitation, League, Membership, Player, User

DEFAULT_DAYS = 7
MAX_INVITATIONS = 200


def usable(invitations: QuerySet[Invitation]) -> QuerySet[Invitation]:
    return invitations.exclude(expires_at__lte=timezone.now()).exclude(player__is_erased=True)


def open_invitations(league: League) -> QuerySet[Invitation]:
    return usable(league.invitations.select_related("player"))


@transaction.atomic
def invite(member: Membership, player: Player | None = None, days: int | None = DEFAULT_DAYS) -> Invitation:
    """With no days the link lasts until it is revoked. A player's new link replaces their old one."""
    league, now = member.league, timezone.now()
    league.lock()
    league.invitations.filter(expires_at__lte=now).delete()
    if player:
        require_free(player)
        player.invitations.all().delete()
    if open_invitations(league).count() >= MAX_INVITATIONS:
        raise ValidationError(f"A league holds {MAX_INVITATIONS} open invitations at most. Revoke one first.")
    expires_at = now + timedelta(days=days) if days else None
    return league.invitations.create(player=player, created_by=member.user, expires_at=expires_at)


def find_invitation(token: str, visitor: str) -> Invitation | None:
    """Only a miss counts against the visitor's limit."""
    limits.require("invitation", visitor)
    invitation = usable(Invitation.objects.select_related("league", "player")).filter(token=token).first()
    if invitation:
        limits.refund("invitation", visitor)
    return invitation


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Membership:
    league = invitation.league
    league.lock()
    if not open_invitations(league).filter(pk=invitation.pk).exists():
        raise ValidationError("This invitation has just been used or revoked.")
    member, _ = league.memberships.get_or_create(user=user)
    if invitation.player:
        require_playerless(member)
        link_player(member, invitation.player)
    return member


def accept_as_newcomer(invitation: Invitation, username: str, password: str) -> Membership:
    with signing_up(username, password) as user:
        return accept_invitation(invitation, user)
