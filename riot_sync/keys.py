"""The site's Riot key. It is read here and sent to Riot, and goes nowhere else."""

import re
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from riot_sync.models import RiotKey
from riot_sync.riot.budget import Budget
from riot_sync.riot.client import Client
from riot_sync.riot.errors import KeyRefusedError, RiotError
from rosters.tokens import digest

MAX_KEY_LENGTH = 100
KEY_SHAPE = re.compile(rf"[!-~]{{1,{MAX_KEY_LENGTH}}}")


class KeyState(models.TextChoices):
    MISSING = "missing", "There is no key yet."
    REFUSED = "refused", "Riot turned the key down. It has probably expired."
    WORKING = "working", "A key is in place."


@dataclass(frozen=True)
class KeyStatus:
    state: KeyState
    saved_at: datetime | None  # None for a key from RIOT_API_KEY

    @property
    def is_working(self) -> bool:
        """As far as is known: Riot has not refused it."""
        return self.state == KeyState.WORKING

    @property
    def version(self) -> str:
        return self.saved_at.isoformat() if self.saved_at else ""

    @property
    def summary(self) -> str:
        return self.state.label


def stored_key() -> RiotKey:
    return RiotKey.objects.first() or RiotKey()


def secret_of(stored: RiotKey) -> str:
    return stored.secret or settings.RIOT_API_KEY.strip()


def current_key() -> str:
    return secret_of(stored_key())


def key_status() -> KeyStatus:
    stored = stored_key()
    if not (secret := secret_of(stored)):
        return KeyStatus(KeyState.MISSING, None)
    is_refused = digest(secret) == stored.refused_digest
    return KeyStatus(KeyState.REFUSED if is_refused else KeyState.WORKING, stored.saved_at)


@sensitive_variables()
def store_key(secret: str) -> None:
    """Keeps the key only if Riot accepts it."""
    if not KEY_SHAPE.fullmatch(secret):
        raise ValidationError(
            {"key": "That does not look like a Riot key, which starts with RGAPI- and has no spaces."}
        )
    try:
        with closing(Client(secret, Budget())) as client:
            client.test_key()
    except KeyRefusedError:
        raise ValidationError({"key": "Riot turned this key down. Copy all of it, or make a new one."}) from None
    except RiotError:
        raise ValidationError({"key": "Riot could not test the key just now. Try again in a minute."}) from None
    RiotKey(pk=1, secret=secret, saved_at=timezone.now()).save()


def remove_key() -> None:
    RiotKey.objects.update(secret="", saved_at=None)


def note_refused(secret: str) -> None:
    RiotKey.objects.update_or_create(pk=1, defaults={"refused_digest": digest(secret)})


def note_accepted(secret: str) -> None:
    RiotKey.objects.filter(refused_digest=digest(secret)).update(refused_digest="")
