from functools import cached_property

from django.db import models
from django.urls import reverse

from rosters.models import League, Player, Roster
from rosters.tokens import link_token


class RoundsPlan(models.Model):
    """A league's groups for many rounds, under one link for good. Its JSON refers to seats by their number."""

    league = models.ForeignKey(League, models.CASCADE, related_name="rounds_plans")
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, blank=True, related_name="rounds_plans")
    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)
    rounds = models.PositiveSmallIntegerField()
    revision = models.PositiveIntegerField(default=0, help_text="How many times it has been planned.")
    content = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Plan of rounds {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("rounds", args=[self.league.slug, self.pk])

    def get_public_path(self) -> str:
        return reverse("public-rounds", args=[self.token])

    @cached_property
    def players(self) -> list[Player]:
        """Everyone who has been in the plan; a seat's number is its player's place in this list."""
        return [seat.player for seat in self.seats.select_related("player")]


class PlanSeat(models.Model):
    plan = models.ForeignKey(RoundsPlan, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="plan_seats")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["plan", "number"], name="one_plan_seat_number")]

    def __str__(self) -> str:
        return f"{self.player} in {self.plan}"
