from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from rosters.common import limits
from rosters.models import SiteSettings, User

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


def change_password(user: User, old_password: str, new_password: str) -> None:
    who = f"password of {user.pk}"
    limits.require("login", who)
    if not user.check_password(old_password):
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


def reset_path(user: User) -> str:
    """A link that sets a new password. It dies when it is used, when the user logs in, or with age."""
    return reverse(
        "reset-password", args=[urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)]
    )


def allow_creating_leagues(user: User, allowed: bool) -> None:
    user.may_create_leagues = allowed
    user.save(update_fields=["may_create_leagues"])


def update_site(**switches: bool) -> SiteSettings:
    return SiteSettings.objects.update_or_create(pk=1, defaults=switches)[0]
