from django.db import models
from django.urls import reverse

from rosters.files.figures import MAX_CHAMPION
from rosters.models import League, Player, Role, User
from rosters.tokens import digest
from squads.models.results import Result
from squads.models.sheets import TeamSheet


class Scoreboard(models.Model):
    """A game's figures, from a replay or a results file. It counts once it has a result, and until then it waits
    for an answer: who its players are, or whether the result that it contradicts is wrong."""

    league = models.ForeignKey(League, models.CASCADE, related_name="scoreboards", db_index=False)
    result = models.OneToOneField(Result, models.CASCADE, null=True, related_name="scoreboard")
    contradicts = models.ForeignKey(Result, models.SET_NULL, null=True, related_name="contradictions")
    sheet = models.ForeignKey(
        TeamSheet, models.SET_NULL, null=True, related_name="+", help_text="The line-up that it was dropped on."
    )
    digest = models.CharField(max_length=64, blank=True, help_text="Of the figures, so the same in every format.")
    minutes = models.FloatField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="The side that won, as its file had it.")
    blue_side = models.PositiveSmallIntegerField(default=0, help_text="1 if the teams played on each other's side.")
    played_at = models.DateTimeField(null=True, help_text="As its file or its sender gave it, if either did.")
    added_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["league", "digest"], name="scoreboards_by_content")]

    def __str__(self) -> str:
        return f"Scoreboard {self.pk}"

    def get_absolute_url(self) -> str:
        if self.result_id:
            return reverse("result", args=[self.league.slug, self.result_id])
        return reverse("scoreboard", args=[self.league.slug, self.pk])


class ScoreLine(models.Model):
    """One seat's figures. Its player is on the same side of the scoreboard's result; a stranger's seat has none.
    A results file may leave any figure out, and an erased player's line is gone."""

    scoreboard = models.ForeignKey(Scoreboard, models.CASCADE, related_name="lines")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="score_lines")
    side = models.PositiveSmallIntegerField()
    riot_id = models.CharField(max_length=100, blank=True, help_text="Blank once the seat is known as a stranger's.")
    account_key = models.CharField(max_length=64, blank=True, help_text="A digest of the seat's PUUID or Riot ID.")

    role = models.CharField(max_length=8, choices=Role, blank=True)
    champion = models.CharField(max_length=MAX_CHAMPION, blank=True, help_text="A name, or Riot's id for want of one.")
    kills = models.PositiveIntegerField(null=True)
    deaths = models.PositiveIntegerField(null=True)
    assists = models.PositiveIntegerField(null=True)
    cs = models.PositiveIntegerField(null=True)
    gold = models.PositiveIntegerField(null=True)
    damage = models.PositiveIntegerField(null=True)
    vision = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player or 'A stranger'} on scoreboard {self.scoreboard_id}"

    @property
    def is_unknown(self) -> bool:
        """Nobody has said yet whose seat it is."""
        return self.player_id is None and bool(self.account_key)

    @property
    def account_keys(self) -> list[str]:
        """By its Riot ID too, since a replay and Riot's web API give one account different PUUIDs."""
        by_name = digest(self.riot_id.casefold()) if "#" in self.riot_id else ""
        return list(dict.fromkeys(filter(None, [self.account_key, by_name])))


class KnownAccount(models.Model):
    """Whose a game account is, whatever it is called by now. With no player it is a stranger's, and not asked about."""

    league = models.ForeignKey(League, models.CASCADE, related_name="known_accounts", db_index=False)
    key = models.CharField(max_length=64, help_text="A score line's `account_key`.")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="known_accounts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="one_owner_an_account")]

    def __str__(self) -> str:
        return f"An account of {self.player or 'a stranger'}"
