from django.db import models

from rosters.models import League


class Event(models.Model):
    """Something that happened in a league, for bots to follow. It holds ids alone, so it names and rates nobody."""

    class Kind(models.TextChoices):
        ANSWER_CHANGED = "answer.changed"
        NIGHT_PLANNED = "night.planned"
        NIGHT_STARTED = "night.started"
        NIGHT_CHANGED = "night.changed"
        NIGHT_FINISHED = "night.finished"
        NIGHT_CANCELLED = "night.cancelled"
        TEAMS_PUBLISHED = "teams.published"
        ROUNDS_PLANNED = "rounds.planned"
        RESULT_RECORDED = "result.recorded"
        RESULT_CORRECTED = "result.corrected"
        RESULT_VOIDED = "result.voided"
        RESULT_RESTORED = "result.restored"
        RESULTS_IMPORTED = "results.imported"
        SCOREBOARD_ADDED = "scoreboard.added"
        SYNC_FINISHED = "sync.finished"

    league = models.ForeignKey(League, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveBigIntegerField(help_text="Counts the league's events, without gaps.")
    kind = models.CharField(max_length=24, choices=Kind)
    details = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_event_number")]
        indexes = [models.Index(fields=["league", "created_at"], name="events_by_age")]

    def __str__(self) -> str:
        return self.kind
