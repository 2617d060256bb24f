from datetime import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rosters.models import League, Membership, Player, User
from squads.models.sheets import TeamSheet

MIN_PLACES = 2
MAX_PRESENT = 100
MAX_ROUNDS = 100
MAX_TEAMS = 20


class NightDetails(models.Model):
    """What people are told of a night beforehand."""

    place = models.CharField(max_length=120, blank=True)
    note = models.CharField(max_length=300, blank=True)
    capacity = models.PositiveSmallIntegerField(
        "places",
        null=True,
        blank=True,
        validators=[MinValueValidator(MIN_PLACES), MaxValueValidator(MAX_PRESENT)],
        help_text="Whoever answers after these are taken waits in order.",
    )
    allows_guests = models.BooleanField("people may bring a guest", default=False)

    class Meta:
        abstract = True


class Nights(models.QuerySet["Night"]):
    def started(self) -> "Nights":
        """Latest first. One that is only planned, or was called off beforehand, has not been played."""
        return self.exclude(started_at=None).order_by("-started_at", "-pk")


class Night(NightDetails):
    """An evening of games. Change it only through `squads.signup` until it starts, and then `squads.nights`."""

    class State(models.TextChoices):
        PLANNED = "planned"
        OPEN = "open"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Lobbies(models.TextChoices):
        MIXED = "mixed", "Several games at once, mixed"
        GROUPED = "grouped", "Several games at once, grouped by strength"
        SINGLE = "single", "One game at a time"

    class ExtraPlayer(models.TextChoices):
        PITCH = "pitch", "Is on the pitch"
        ROTATES = "rotates", "Rotates, so the sides are level"

    class Fixtures(models.TextChoices):
        ROUND_ROBIN = "round_robin", "Round robin"
        WINNER_STAYS = "winner_stays", "Winner stays on"

    UNFINISHED = (State.PLANNED, State.OPEN)

    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    plan = models.ForeignKey("NightPlan", models.SET_NULL, null=True, blank=True, related_name="nights")
    starts_at = models.DateTimeField(null=True, blank=True, help_text="The time that was planned, if any.")
    started_at = models.DateTimeField(null=True, default=timezone.now, editable=False, blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    team_count = models.PositiveSmallIntegerField(
        "teams", default=2, validators=[MinValueValidator(2), MaxValueValidator(MAX_TEAMS)]
    )
    team_size = models.PositiveSmallIntegerField(
        "players a team",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_PRESENT // 2)],
        help_text="Left empty, everyone plays every game.",
    )
    lobbies = models.CharField("with twenty or more", max_length=8, choices=Lobbies, default=Lobbies.MIXED)
    fixtures = models.CharField("who plays next", max_length=12, choices=Fixtures, default=Fixtures.ROUND_ROBIN)
    extra_player = models.CharField(
        "where a team has one more, the extra player",
        max_length=8,
        choices=ExtraPlayer,
        blank=True,
        help_text="Until you say, they count as on the pitch.",
    )
    fresh = models.BooleanField(
        "fresh team-mates",
        default=True,
        help_text="Of the even teams, take those who have played together least.",
    )

    objects = Nights.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Night {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.league.slug, self.pk])

    @property
    def when(self) -> datetime:
        moment = self.started_at or self.starts_at
        assert moment
        return moment

    @property
    def time_stamp(self) -> str:
        """Differs once the night has been moved."""
        return f"{self.when.timestamp():.0f}"

    @property
    def is_planned(self) -> bool:
        return self.state == self.State.PLANNED

    @property
    def is_cancelled(self) -> bool:
        return self.state == self.State.CANCELLED

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def keeps_teams(self) -> bool:
        """Three or more teams stay as they are all evening, and everyone is in one."""
        return self.team_count > 2

    @property
    def allows_lobbies(self) -> bool:
        return self.league.is_lol or (self.team_size is not None and not self.keeps_teams)

    def may_cancel(self, member: Membership) -> bool:
        return member.is_admin or member.user_id == self.host_id


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="attendances", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendances")
    has_left = models.BooleanField(default=False)
    first_round = models.PositiveSmallIntegerField(help_text="The first round that was made after they arrived.")
    rests_in = models.PositiveSmallIntegerField(null=True, help_text="The round that they offered to sit out.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_attendance_a_night")]

    def __str__(self) -> str:
        return f"{self.player} at {self.night}"


class Round(models.Model):
    """One game, or several at once with a sheet for each lobby. Whoever sits out is on the first sheet's bench."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    sheets = models.ManyToManyField(TeamSheet, related_name="rounds")
    is_skipped = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_round_number")]

    def __str__(self) -> str:
        return f"{self.night}, round {self.number}"
