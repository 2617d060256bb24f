"""The accounts of people who come through Discord."""

import re
from contextlib import suppress
from itertools import count

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel

from rosters.common import access
from rosters.leagues.services.members import link_player
from rosters.models import Membership, User
from squads.discord.app.interactions import Person
from squads.models import DiscordIdentity, JoinRequest, PingWish

MAX_USERNAME_STEM = 32


def identity_of(user: User) -> DiscordIdentity | None:
    return DiscordIdentity.objects.filter(user=user).first()


def find_user(person: Person) -> User | None:
    user = User.objects.filter(discord_identity__discord_id=person.id).first()
    if user and not user.is_active:
        raise PermissionDenied("Your account on this site is switched off.")
    return user


def user_of(person: Person) -> User:
    """Their account, which is made without a password if they have none."""
    stem = re.sub(r"[^\w.+-]", "", person.username)[:MAX_USERNAME_STEM] or "player"
    numbers = count(1)
    while not (user := find_user(person)):
        username = stem if (number := next(numbers)) == 1 else f"{stem}{number}"
        if not User.objects.named(username).exists():
            with suppress(IntegrityError), transaction.atomic():  # Someone was quicker, perhaps they themselves.
                made = User.objects.create_user(username)
                DiscordIdentity.objects.create(user=made, discord_id=person.id, username=person.username)
    return user


@transaction.atomic
def link(user: User, person: Person) -> None:
    """An account that a tap made for this person becomes a part of the user's."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if (mine := identity_of(user)) and mine.discord_id != person.id:
        raise ValidationError(f"Your account is linked to {mine} on Discord. Unlink that first.")
    other = find_user(person)
    if other and other != user:
        if other.has_usable_password() or other.is_superuser:
            raise ValidationError(
                f"{person.username} is linked to the account “{other}”. Log in as that, and unlink Discord there first."
            )
        _absorb(user, other)
    DiscordIdentity.objects.update_or_create(discord_id=person.id, defaults={"user": user, "username": person.username})
    JoinRequest.objects.filter(discord_id=person.id, channel__league__players__user=user).delete()


def unlink(user: User) -> None:
    if not user.has_usable_password():
        raise ValidationError("Set a password first, or you could not log in again.")
    DiscordIdentity.objects.filter(user=user).delete()


def _absorb(user: User, other: User) -> None:
    for theirs in access.memberships(other).order_by("league_id"):
        _take_over(user, theirs)
    other.api_tokens.all().delete()  # They would open more than they were made for.
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            _hand_over(relation, other, user)
    if other.may_create_leagues:
        User.objects.filter(pk=user.pk).update(may_create_leagues=True)
    other.delete()


def _take_over(user: User, theirs: Membership) -> None:
    """Where both have a player, the user keeps their own. The other stays in the league, for an admin to merge."""
    theirs.league.lock()
    player = theirs.player
    link_player(theirs, None)
    mine, _ = theirs.league.memberships.get_or_create(user=user)
    if not mine.reaches(theirs.level):
        mine.level = theirs.level
        mine.save(update_fields=["level"])
    if player and not mine.player:
        link_player(mine, player)
    if PingWish.objects.filter(member=theirs).exists():
        PingWish.objects.get_or_create(member=mine)


def _hand_over(relation: ForeignObjectRel, other: User, user: User) -> None:
    """What they recorded, shared or chose. Where the user can have only one and has it, the user's stands."""
    rows, field = relation.field.model._base_manager, relation.field.name
    for pk in list(rows.filter(**{field: other}).values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{field: user})
