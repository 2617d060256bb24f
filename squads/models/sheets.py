from functools import cached_property

from django.db import models
from django.urls import reverse

from rosters.models import League, Player, Role, Roster, User
from rosters.tokens import link_token


class TeamSheet(models.Model):
    """Teams that a league has published, under one link for good. A change adds a revision."""

    class Kind(models.TextChoices):
        LINEUP = "lineup", "Line-up"
        DRAW = "draw", "Draw"

    league = models.ForeignKey(League, models.CASCADE, related_name="sheets")
    kind = models.CharField(max_length=8, choices=Kind)
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, blank=True, related_name="sheets")
    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse(self.kind, args=[self.league.slug, self.pk])

    def get_public_path(self) -> str:
        """Open to anyone: names and roles only. Members are sent on to the full page."""
        return reverse("public-sheet", args=[self.token])

    @cached_property
    def latest(self) -> "Revision":
        return self.revisions.latest("number")


class Revision(models.Model):
    """Written once and never altered. Its JSON names nobody: it refers to seats by their number."""

    class Reason(models.TextChoices):
        MADE = "made", "Made"
        REDRAWN = "redrawn", "Drawn again"
        BY_HAND = "by_hand", "Changed by hand"
        REPAIRED = "repaired", "Substitute brought in"
        RENAMED = "renamed", "Teams renamed"

    sheet = models.ForeignKey(TeamSheet, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    reason = models.CharField(max_length=8, choices=Reason)
    lobby = models.CharField(max_length=64, blank=True, db_index=True, help_text="A digest of who was picked.")
    team_names = models.JSONField()
    odds = models.FloatField(null=True, help_text="With two teams, the first one's chance as it was published.")
    inputs = models.JSONField()
    outcome = models.JSONField()
    report = models.JSONField(default=list)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["sheet", "number"], name="one_revision_number")]

    def __str__(self) -> str:
        return f"{self.sheet}, revision {self.number}"

    @cached_property
    def seating(self) -> list["Seat"]:
        """Every seat with its player; a seat's number is its place in this list."""
        return list(self.seats.select_related("player"))

    @cached_property
    def teams(self) -> list[list["Seat"]]:
        teams: list[list[Seat]] = [[] for _ in self.team_names]
        for seat in self.seating:
            if seat.team is not None:
                teams[seat.team].append(seat)
        return teams

    @property
    def is_on_pitch(self) -> bool:
        """Whether a larger team has its extra players on the pitch, which is what a draw by totals assumes."""
        return bool(self.inputs.get("options", {}).get("measure") == "total")

    @property
    def bench(self) -> list["Seat"]:
        return [seat for seat in self.seating if seat.team is None]


class Seat(models.Model):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    team = models.PositiveSmallIntegerField(null=True, help_text="The team's index; null on the bench.")
    role = models.CharField(max_length=8, choices=Role, blank=True)
    score = models.FloatField(null=True, help_text="The role score or rating that the teams were made with.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["revision", "number"], name="one_seat_number")]

    def __str__(self) -> str:
        return f"{self.player} in {self.revision}"
