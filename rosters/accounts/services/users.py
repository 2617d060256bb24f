from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from rosters.common import limits
from rosters.models import SiteSettings, User
from rosters.tokens import link_token

USERNAME_TAKEN = "That username is taken."


@contextmanager
def signing_up(username: str, password: str, *, is_superuser: bool = False) -> Iterator[User]:
    """A new user, who is kept only if the block succeeds."""
    user = User(username=username, is_superuser=is_superuser)
    choose_password(user, password, "password")  # hashing is slow, so it comes before any lock
    with transaction.atomic():
        if User.objects.named(username).exists():
            raise ValidationError({"username": USERNAME_TAKEN})
        try:
            user.save()
        except IntegrityError as error:
            raise ValidationError({"username": USERNAME_TAKEN}) from error
        yield user


def sign_up(username: str, password: str) -> User:
    with signing_up(username, password) as user:
        return user


def change_password(user: User, *, old_password: str | None = None, new_password: str) -> None:
    """Only the page leaves out `old_password`, for someone who has none, so an API token cannot make itself a login."""
    who = f"password of {user.pk}"
    limits.require("login", who)
    is_first = old_password is None and not user.has_usable_password()
    if not (is_first or user.check_password(old_password or "")):
        raise ValidationError({"old_password": "That is not your current password."})
    limits.refund("login", who)
    choose_password(user, new_password, "new_password")
    user.save(update_fields=["password"])


def choose_password(user: User, password: str, field: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise ValidationError({field: error.error_list}) from error
    user.set_password(password)


class ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:  # the method that Django leaves for this
        return f"{super()._make_hash_value(user, timestamp)}{user.reset_salt}"


reset_tokens = ResetTokens()


def reset_path(user: User) -> str:
    """A link that sets a new password. It dies when it is used or replaced, when the user logs in, or with age."""
    user.reset_salt = link_token()
    user.save(update_fields=["reset_salt"])
    return reverse("reset-password", args=[urlsafe_base64_encode(b"%d" % user.pk), reset_tokens.make_token(user)])


@transaction.atomic
def update_user(actor: User, user: User, **rights: bool) -> None:
    """`rights` are `may_create_leagues` and `is_superuser`. Nobody unmakes themselves, so the site keeps an admin."""
    admins = list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update(no_key=True))
    if actor not in admins:
        raise PermissionDenied("You are no longer one of the site's admins.")
    if user == actor and rights.get("is_superuser") is False:
        raise ValidationError("Only another of the site's admins can take that from you.")
    User.objects.filter(pk=user.pk).update(**rights)
    for right, value in rights.items():
        setattr(user, right, value)


def update_site(**switches: bool) -> SiteSettings:
    return SiteSettings.objects.update_or_create(pk=1, defaults=switches)[0]
