import secrets
from typing import NamedTuple, Self

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property  # the one that Prefetch can fill

from rosters.models import League, Player, User
from rosters.tokens import link_token
from squads.models.sheets import Revision, TeamSheet

MAX_TEAM_NAME = 80
MAX_NOTE = 500
MAX_UID, MAX_KEY = 32, 100


def game_uid() -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return f"g{secrets.token_hex(8)}"


class Side(NamedTuple):
    name: str
    players: list[Player]
    score: float | None
    won: bool


class Results(models.QuerySet["Result"]):
    def standing(self) -> Self:
        return self.filter(is_voided=False)

    def with_players(self) -> Self:
        large = ("revision__inputs", "revision__outcome", "revision__report")
        # Joined: prefetched, the players would be asked for in a chain of ORs, which SQLite cuts off at 1,000.
        named = Appearance.objects.select_related("player").only("result", "side", "player__name", "player__is_erased")
        seats = models.Prefetch("appearances", named, to_attr="seats")
        return self.select_related("revision__sheet").defer(*large).prefetch_related(seats)


class Result(models.Model):
    """One game between side 0 (a) and side 1 (b). Change it only through `squads.results.services.recording`."""

    league = models.ForeignKey(League, models.CASCADE, related_name="results", db_index=False)
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, blank=True, related_name="results")
    team_a = models.PositiveSmallIntegerField(default=0, help_text="Which of the revision's teams is side 0.")
    team_b = models.PositiveSmallIntegerField(default=1, help_text="Which of the revision's teams is side 1.")
    name_a = models.CharField(max_length=MAX_TEAM_NAME)
    name_b = models.CharField(max_length=MAX_TEAM_NAME)
    published_odds = models.FloatField(null=True, help_text="Side 0's chance, as it was given with the teams.")
    on_pitch = models.BooleanField(default=False, help_text="A larger side had all of its players on at once.")

    played_at = models.DateTimeField()
    winner = models.PositiveSmallIntegerField(null=True, help_text="The side that won; null for a tie.")
    score_a = models.FloatField(null=True)
    score_b = models.FloatField(null=True)
    is_voided = models.BooleanField(default=False)
    note = models.CharField(max_length=MAX_NOTE, blank=True)

    stamp = models.CharField(max_length=32, default=link_token, help_text="New after every change.")
    uid = models.CharField(max_length=MAX_UID, default=game_uid, help_text="Names the game in exports, for good.")
    source_file = models.CharField(max_length=32, blank=True, help_text="Shared by the games of one imported file.")
    source_key = models.CharField(max_length=MAX_KEY, blank=True, help_text="The game's label in that file.")
    fingerprint = models.CharField(max_length=64, blank=True, help_text="A digest of what that file said of it.")

    objects = Results.as_manager()

    class Meta:
        ordering = ["played_at", "pk"]
        indexes = [models.Index(fields=["league", "played_at", "id"], name="results_in_played_order")]

    def __str__(self) -> str:
        verdict = "Tie" if self.winner is None else f"{self.names[self.winner]} won"
        if self.scores is None:
            return verdict
        return f"{verdict} {max(self.scores):.10g}–{min(self.scores):.10g}"

    def get_absolute_url(self) -> str:
        return reverse("result", args=[self.league.slug, self.pk])

    @property
    def names(self) -> tuple[str, str]:
        return self.name_a, self.name_b

    @property
    def scores(self) -> tuple[float, float] | None:
        return None if self.score_a is None or self.score_b is None else (self.score_a, self.score_b)

    @property
    def lineup(self) -> TeamSheet | None:
        sheet = self.revision.sheet if self.revision else None
        return sheet if sheet and sheet.kind == TeamSheet.Kind.LINEUP else None

    @property
    def winning_team(self) -> int | None:
        """The winner's index among the revision's teams."""
        return None if self.winner is None else (self.team_a, self.team_b)[self.winner]

    @cached_property
    def seats(self) -> list["Appearance"]:
        """`with_players()` fills these in for many results at once, with no more of a player than the name."""
        return list(self.appearances.select_related("player"))

    @cached_property
    def sides(self) -> list[Side]:
        return [
            Side(name, [seat.player for seat in self.seats if seat.side == side], score, self.winner == side)
            for side, (name, score) in enumerate([(self.name_a, self.score_a), (self.name_b, self.score_b)])
        ]


class Appearance(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="appearances", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="appearances")
    side = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["result", "player"], name="one_appearance_a_game")]

    def __str__(self) -> str:
        return f"{self.player} in game {self.result_id}"


class ResultChange(models.Model):
    """A line of the log. Its detail names teams, never players."""

    class Action(models.TextChoices):
        RECORDED = "recorded"
        IMPORTED = "imported"
        CORRECTED = "corrected"
        VOIDED = "voided"
        RESTORED = "restored"

    league = models.ForeignKey(League, models.CASCADE, related_name="result_changes")
    result = models.ForeignKey(Result, models.CASCADE, related_name="changes")
    action = models.CharField(max_length=10, choices=Action)
    detail = models.TextField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Game {self.result_id} {self.action}"


class Season(models.Model):
    """Runs until the next one starts."""

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=60)
    starts_at = models.DateTimeField()

    class Meta:
        ordering = ["-starts_at"]
        constraints = [
            models.UniqueConstraint(fields=["league", "name"], name="one_season_name"),
            models.UniqueConstraint(fields=["league", "starts_at"], name="one_season_start"),
        ]

    def __str__(self) -> str:
        return self.name
