from django.db import models
from django.urls import reverse

from rosters.models.leagues import League
from rosters.models.players import Player


class Roster(models.Model):
    """A named group of a league's players, such as one class or Tuesday's regulars."""

    league = models.ForeignKey(League, models.CASCADE, related_name="rosters")
    name = models.CharField(max_length=80)
    players = models.ManyToManyField(Player, related_name="rosters", blank=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["league", "name"], name="one_roster_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("manage-players", args=[self.league.slug], query={"roster": self.pk})


class Rule(models.Model):
    """Holds for one roster's draws, or, with no roster, for all of the league's teams."""

    class Kind(models.TextChoices):
        TOGETHER = "together", "Keep together"
        APART = "apart", "Keep apart"
        PIN = "pin", "Pin to a team"
        SPREAD = "spread", "Spread a tag evenly"

    league = models.ForeignKey(League, models.CASCADE, related_name="rules")
    roster = models.ForeignKey(Roster, models.CASCADE, null=True, blank=True, related_name="rules")
    kind = models.CharField(max_length=8, choices=Kind)
    players = models.ManyToManyField(Player, related_name="rules", blank=True)
    team = models.PositiveSmallIntegerField(null=True, blank=True, help_text="For a pin: the team's index, from 0.")
    tag = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(sorted(player.pk for player in self.players.all()))
