from django.db import models
from django.utils import timezone

from riot_sync.riot_ids import RiotId
from rosters.models import League, Player


class Account(models.Model):
    """A Riot account, shared by every league that tracks it. Ranks are in ladder points."""

    game_name = models.CharField(max_length=64)
    tag_line = models.CharField(max_length=32)
    # Not unique: a name that one account gave up can pass to another before we notice.
    lookup_key = models.CharField(max_length=300, db_index=True)
    puuid = models.CharField(max_length=128, blank=True, db_index=True)
    platform = models.CharField(max_length=8, blank=True)
    is_demo = models.BooleanField(default=False)
    is_imported = models.BooleanField(default=False, help_text="Its first import has reached the end.")
    problem = models.CharField(max_length=200, blank=True)

    seat_key = models.CharField(max_length=24, blank=True, db_index=True)
    former_seat_keys = models.JSONField(default=list, help_text="From the site's earlier Riot applications.")
    latest_codes = models.JSONField(default=list, help_text="The top of its match list when that was last read.")

    solo_rank = models.PositiveIntegerField(null=True)
    solo_label = models.CharField(max_length=32, blank=True)
    flex_rank = models.PositiveIntegerField(null=True)
    flex_label = models.CharField(max_length=32, blank=True)
    ranks_read_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.riot_id

    @property
    def riot_id(self) -> str:
        return f"{self.game_name}#{self.tag_line}"

    @property
    def is_ranked(self) -> bool:
        return self.solo_rank is not None or self.flex_rank is not None

    @property
    def awaits_import(self) -> bool:
        """An account that Riot could not find has nothing to wait for."""
        return not self.is_imported and bool(self.platform or not self.problem)

    @staticmethod
    def spelling(riot_id: RiotId) -> dict[str, str]:
        """The fields that hold a Riot ID."""
        return {"game_name": riot_id.name, "tag_line": riot_id.tag, "lookup_key": riot_id.key}

    def update(self, **changes: object) -> None:
        """Write these fields alone. Unlike `save`, it cannot bring back an account that was just forgotten."""
        for field, value in changes.items():
            setattr(self, field, value)
        Account.objects.filter(pk=self.pk).update(**changes)


class AccountLink(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="account_links")
    player = models.ForeignKey(Player, models.CASCADE, related_name="account_links")
    account = models.ForeignKey(Account, models.CASCADE, related_name="links")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["league", "account"], name="one_player_an_account")]

    def __str__(self) -> str:
        return f"{self.account} of {self.player}"


class RankChange(models.Model):
    """An account's ranks from this moment until its next row."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="rank_changes")
    at = models.DateTimeField(default=timezone.now)
    solo_rank = models.PositiveIntegerField(null=True)
    flex_rank = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"Ranks of {self.account}"


class Feed(models.Model):
    """How far back one queue of an account's match list has been read."""

    NEWS = -1  # in place of a queue: whatever was played since the first import

    account = models.ForeignKey(Account, models.CASCADE, related_name="feeds")
    queue = models.IntegerField()
    pending = models.JSONField(default=list, help_text="Listed but not yet archived, newest first.")
    listed = models.PositiveIntegerField(default=0)
    has_more = models.BooleanField(default=True)
    ended_empty = models.BooleanField(default=False, help_text="Its last page was empty, which an outage can cause.")
    reached = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "queue"], name="one_feed_a_queue")]

    def __str__(self) -> str:
        return f"Queue {self.queue} of {self.account}"
