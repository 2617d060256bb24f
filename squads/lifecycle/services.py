"""Deleting a league, or one's own account, for good."""

from dataclasses import dataclass

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Q
from django.views.decorators.debug import sensitive_variables

from riot_sync.accounts import forget_untracked
from rosters.accounts.services import logins
from rosters.common import access
from rosters.leagues.services.members import lock_members
from rosters.models import League, Membership, Player, User
from rosters.players.services.players import name_key
from squads.models import Appearance, Seat
from squads.profiles.services.erasing import erase_player

LAST_SITE_ADMIN = "You are this site's only admin. Make another one first, on the Users page."


@dataclass(frozen=True)
class Departure:
    """What deleting an account would take with it, and what has to be done first."""

    leagues: list[League]
    players: list[Player]
    obstacles: list[str]


@transaction.atomic
def delete_league(member: Membership, name: str) -> None:
    """`name` is the league's, typed out to confirm."""
    lock_members(member, member)
    access.require_level(member, access.OWNER)
    if name_key(name) != name_key(member.league.name):
        raise ValidationError({"name": f"That is not the league's name. Type “{member.league.name}” to delete it."})
    _wipe(member.league)


def departure_of(user: User) -> Departure:
    leagues = League.objects.filter(pk__in=user.memberships.values("league")).annotate(
        others=Count("memberships", filter=~Q(memberships__user=user)),
        other_owners=Count("memberships", filter=~Q(memberships__user=user) & Q(memberships__level=access.OWNER)),
    )
    alone: list[League] = [league for league in leagues if not league.others]
    obstacles = [
        f"You are the only owner of {league}. Make another member an owner, or delete the league, first."
        for league in leagues
        if league.others and not league.other_owners
    ]
    if user.is_superuser and not User.objects.filter(is_superuser=True).exclude(pk=user.pk).exists():
        obstacles.append(LAST_SITE_ADMIN)
    return Departure(alone, list(user.players.exclude(league__in=alone).select_related("league")), obstacles)


@sensitive_variables()
def delete_account(user: User, password: str, visitor: str) -> None:
    """Someone who has no password gives their username in its place."""
    logins.count_try(visitor, user.username)
    if not user.has_usable_password():
        if name_key(password) != name_key(user.username):
            raise ValidationError({"password": f"Type “{user}” to confirm."})
    elif not user.check_password(password):
        raise ValidationError({"password": "That is not your password."})
    logins.forgive_try(visitor, user.username)
    sessions = _sessions_of(user)  # The slow part, so it comes before any lock.
    with transaction.atomic():
        _lock_all_around(user)
        departure = departure_of(user)
        if departure.obstacles:
            raise ValidationError(departure.obstacles)
        for league in departure.leagues:
            _wipe(league)
        for player in departure.players:
            erase_player(player)
        Session.objects.filter(pk__in=sessions).delete()
        user.delete()


def _lock_all_around(user: User) -> None:
    """So that two owners, or two of the site's admins, cannot leave at once, each counting on the other."""
    if user.is_superuser:
        list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update(no_key=True))
    for member in access.memberships(user).order_by("league_id"):
        member.league.lock()


def _sessions_of(user: User) -> list[str]:
    """A session names its user only inside its signed data."""
    return [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == str(user.pk)]


def _wipe(league: League) -> None:
    # These guard their players, and the cascade would load every one of them to check that they go too.
    Appearance.objects.filter(result__league=league).delete()
    Seat.objects.filter(revision__sheet__league=league).delete()
    league.delete()
    forget_untracked()
