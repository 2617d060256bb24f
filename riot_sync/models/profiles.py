from functools import cached_property

import msgspec
from django.db import models

from riot_sync.stats import Changes, Details, Stats
from rosters.models import Player


class Profile(models.Model):
    """What a player's accounts add up to. Derived, so it can be rebuilt at any time."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="profile")
    stats_json = models.JSONField(default=dict)
    details_json = models.JSONField(default=dict, help_text="The large column: defer it in lists.")
    changes_json = models.JSONField(default=dict)
    baseline_json = models.JSONField(default=dict, help_text="What the next sync's changes are measured from.")

    solo_rank = models.PositiveIntegerField(null=True)
    solo_label = models.CharField(max_length=32, blank=True)
    flex_rank = models.PositiveIntegerField(null=True)
    flex_label = models.CharField(max_length=32, blank=True)

    is_provisional = models.BooleanField(default=False, help_text="A first import is still under way.")
    queues = models.JSONField(default=list)
    archive_mark = models.BigIntegerField(default=0, help_text="The highest Participation id when it was built.")

    def __str__(self) -> str:
        return f"Profile of {self.player}"

    @classmethod
    def of(cls, player: Player) -> "Profile":
        """A player who never had an account has a blank profile."""
        return getattr(player, "profile", None) or cls(player_id=player.pk)

    @cached_property
    def stats(self) -> Stats:
        return msgspec.convert(self.stats_json, Stats)

    @cached_property
    def details(self) -> Details:
        return msgspec.convert(self.details_json, Details)

    @cached_property
    def changes(self) -> Changes:
        return msgspec.convert(self.changes_json, Changes)

    @property
    def rank(self) -> int | None:
        return self.flex_rank if self.solo_rank is None else self.solo_rank
