"""Tables of one row each."""

import secrets
from typing import Self

from django.db import models
from django.utils import timezone


class OneRow(models.Model):
    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def load(cls) -> Self:
        return cls._default_manager.get_or_create(pk=1)[0]


class RiotKey(OneRow):
    secret = models.CharField(max_length=100, blank=True)
    saved_at = models.DateTimeField(null=True)
    refused_digest = models.CharField(max_length=64, blank=True, help_text="Of the last key that Riot turned down.")


class SeatSecret(OneRow):
    """The key of the hash by which the archive knows seats. It is here so that a backup carries it."""

    value = models.CharField(max_length=64, default=secrets.token_hex)


class ChampionList(OneRow):
    version = models.CharField(max_length=32, blank=True)
    champions = models.JSONField(default=dict, help_text="By champion id: the display name and the icon's name.")
    tried_at = models.DateTimeField(null=True)


class Lease(OneRow):
    """The right to sync. One process holds it at a time, so no two spend the same budget or fetch the same match."""

    holder = models.CharField(max_length=32, blank=True)
    expires_at = models.DateTimeField(default=timezone.now)
    budget = models.TextField(default="{}", help_text="Riot's rate limits and what is spent of them, as JSON.")
    ticket = models.CharField(max_length=32, blank=True, help_text="Of the latest wake-up; older ones do nothing.")
