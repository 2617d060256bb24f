from django.db import models
from django.utils import timezone

from rosters.models import League

OPEN_STATES = ("queued", "running")


class SyncQuerySet(models.QuerySet["Sync"]):
    def open(self) -> "SyncQuerySet":
        return self.filter(state__in=OPEN_STATES)


class Sync(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    class Failure(models.TextChoices):
        NO_KEY = "no_key", "The site has no Riot key yet."
        BAD_KEY = "bad_key", "Riot turned down the site's key. It has probably expired."
        OUTAGE = "outage", "Riot is not answering. The sync will try again by itself."
        FAULT = "fault", "The sync hit a fault in Evensides; the server's log has the details."

    league = models.ForeignKey(League, models.CASCADE, related_name="syncs")
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED)
    failure = models.CharField(max_length=8, choices=Failure, blank=True)
    is_nightly = models.BooleanField(default=False, help_text="Started by the schedule, not by a person.")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, help_text="When its next slice of work may start.")
    expected_at = models.DateTimeField(null=True, help_text="When it is likely to finish.")
    finished_at = models.DateTimeField(null=True)

    matches_read = models.PositiveIntegerField(default=0)
    matches_left = models.PositiveIntegerField(default=0, help_text="An estimate.")
    matches_postponed = models.PositiveIntegerField(default=0, help_text="Riot failed on them; the next sync retries.")
    plan_json = models.JSONField(default=dict)

    objects = SyncQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["league"], condition=models.Q(state__in=OPEN_STATES), name="one_open_sync")
        ]

    def __str__(self) -> str:
        return f"Sync of {self.league}"

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def problem(self) -> str:
        return self.get_failure_display()

    @property
    def needs_key(self) -> bool:
        return self.failure in (self.Failure.NO_KEY, self.Failure.BAD_KEY)

    @property
    def matches_total(self) -> int:
        return self.matches_read + self.matches_left

    @property
    def seconds_left(self) -> int | None:
        if not self.is_open or self.expected_at is None:
            return None
        return max(0, round((self.expected_at - timezone.now()).total_seconds()))


class TournamentGame(models.Model):
    """A game that a sync has handed to the league, and so never fetches again."""

    league = models.ForeignKey(League, models.CASCADE, related_name="tournament_games", db_index=False)
    code = models.CharField(max_length=32, help_text="Riot's match id.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "code"], name="one_tournament_game")]

    def __str__(self) -> str:
        return self.code
