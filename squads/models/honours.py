from django.db import models
from django.urls import reverse

from rosters.models import League, Player, User
from rosters.tokens import link_token
from squads.models.results import Result


class Vote(models.Model):
    """One player's choice of a game's best player. Both played in it.

    A league's export names no voter. A game with such votes takes no more, or its players could vote twice.
    """

    result = models.ForeignKey(Result, models.CASCADE, related_name="votes", db_index=False)
    voter = models.ForeignKey(Player, models.CASCADE, related_name="votes_cast", null=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="votes_won")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "voter"], name="one_vote_a_game")]

    def __str__(self) -> str:
        return f"A vote in game {self.result_id}"


class Tally(models.Model):
    """The goals or points of one who played in a rated league's game. Whoever has none has no row."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="tallies", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies")
    points = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="one_tally_a_game")]

    def __str__(self) -> str:
        return f"{self.points} for {self.player} in game {self.result_id}"


class FigureConsent(models.Model):
    """A player's leave for their figures to reach Discord and pictures. It holds only while the player belongs to
    the user who gave it, so an admin cannot give it by borrowing the player."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="figure_consent")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Consent of {self.player}"


class PublicTable(models.Model):
    """The link at which anyone can read a rated league's wins and losses."""

    league = models.OneToOneField(League, models.CASCADE, related_name="public_table")
    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)

    def __str__(self) -> str:
        return f"The public table of {self.league}"

    def get_absolute_url(self) -> str:
        return reverse("public-table", args=[self.token])
