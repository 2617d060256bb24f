from django.db import models
from django.utils import timezone

from rosters.models import League
from rosters.tokens import digest
from squads.models.nights import Night
from squads.models.results import Result
from squads.models.sheets import TeamSheet


class Webhook(models.Model):
    """A league's Discord channel. Its token lets anyone post there, so it is only ever sent to Discord."""

    class Failure(models.TextChoices):
        GONE = (
            "gone",
            "Discord no longer knows this webhook, so nothing is posted. Make a new one and save its address.",
        )
        REFUSED = "refused", "Discord refused a post. Check that the webhook is for a text channel, not a forum."
        OUTAGE = "outage", "Discord could not be reached. Each post is tried a few times and then dropped."
        STALE = "stale", "A post waited so long that it was dropped. The site may have been down."
        FAULT = "fault", "A post hit a fault in Evensides; the server's log has the details."

    league = models.OneToOneField(League, models.CASCADE, related_name="webhook")
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)

    posts_sign_ups = models.BooleanField("planned nights and reminders", default=True)
    posts_teams = models.BooleanField("teams", default=True)
    posts_results = models.BooleanField("results", default=True)
    posts_recaps = models.BooleanField("the morning's recap", default=True)

    resumes_at = models.DateTimeField(default=timezone.now, help_text="Nothing is sent before this time.")
    posted_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=8, choices=Failure, blank=True)
    failed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Webhook of {self.league}"

    @property
    def version(self) -> str:
        """Tells one address from another, and gives away no part of it."""
        return digest(self.discord_id + self.token)

    @property
    def problem(self) -> str:
        return self.get_failure_display()

    @property
    def is_testing(self) -> bool:
        return self.posts.filter(kind=Post.Kind.TEST).exists()


class Post(models.Model):
    """Waits in the outbox until it is sent. It only points at its subject, and is put into words when it goes."""

    class Kind(models.TextChoices):
        TEST = "test"
        TEAMS = "teams"
        RESULT = "result"
        RECAP = "recap"
        SYNC = "sync"
        LIST = "list"
        REMINDER = "reminder"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=8, choices=Kind)
    sheet = models.ForeignKey(TeamSheet, models.CASCADE, null=True, related_name="+")
    result = models.ForeignKey(Result, models.CASCADE, null=True, related_name="+")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="+")
    is_update = models.BooleanField(default=False, help_text="The channel has heard of its subject before.")

    due_at = models.DateTimeField()
    messages_sent = models.PositiveSmallIntegerField(default=0)
    failed_tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["due_at", "pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} post {self.pk}"
