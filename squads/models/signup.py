"""Planning nights and answering for them. Change these only through `squads.signup.services`."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from rosters.models import League, Player, User
from rosters.tokens import link_token
from squads.models.nights import Night, NightDetails


class NightPlan(NightDetails):
    """What lasts from week to week: the link, the usual time, and the details that each new night starts with."""

    league = models.ForeignKey(League, models.CASCADE, related_name="plans")
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)

    is_weekly = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64)
    local_time = models.TimeField()
    last_date = models.DateField(help_text="The usual date of its newest night, even if that night was moved.")

    def __str__(self) -> str:
        return f"Plan {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("plan-link", args=[self.token])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.local_time, self.zone)


class Answer(models.Model):
    """A player's answer, or with `guest` the place of someone they bring. Who goes follows from the order."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="answers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="answers")
    guest = models.CharField(max_length=80, blank=True, help_text="They become a player when the night starts.")
    is_in = models.BooleanField()
    position = models.PositiveIntegerField(help_text="Rises in the order of answering.")
    has_waited = models.BooleanField(default=False)
    is_own = models.BooleanField(default=False, help_text="Given while logged in, so the link cannot change it.")

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player", "guest"], name="one_answer_a_night")]

    def __str__(self) -> str:
        return f"{self.name}: {self.word}"

    @property
    def name(self) -> str:
        return self.guest or self.player.name

    @property
    def word(self) -> str:
        return "in" if self.is_in else "out"


class AnswerChange(models.Model):
    """A line in a night's log of who answered, and how."""

    class Via(models.TextChoices):
        LINK = "link", "through the link"
        SITE = "site", "on the site"
        REST = "rest", "through the API"
        PASTE = "paste", "from a pasted list"
        DISCORD = "discord", "in Discord"

    night = models.ForeignKey(Night, models.CASCADE, related_name="answer_changes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_in = models.BooleanField()
    has_guest = models.BooleanField(default=False)
    via = models.CharField(max_length=8, choices=Via)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    before = models.JSONField(default=list, help_text="The player's answer rows as they were, for undoing this.")
    is_undone = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Answer change {self.pk}"


class Newcomer(models.Model):
    """Someone who asked through the link to be added. The row outlasts a yes, so that their phone finds its player."""

    plan = models.ForeignKey(NightPlan, models.CASCADE, related_name="newcomers")
    name = models.CharField(max_length=80)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class CalendarFeed(models.Model):
    league = models.OneToOneField(League, models.CASCADE, related_name="calendar_feed")
    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)

    def __str__(self) -> str:
        return f"Calendar of {self.league}"

    def get_absolute_url(self) -> str:
        return reverse("calendar-feed", args=[self.token])
