from functools import cached_property
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from rosters.models.users import User
from rosters.tokens import link_token

if TYPE_CHECKING:
    from rosters.models.players import Player

MIN_HISTORY_DEPTH, DEFAULT_HISTORY_DEPTH, MAX_HISTORY_DEPTH = 20, 200, 1000


class Queue(models.IntegerChoices):
    DRAFT = 400, "Normal Draft"
    SOLO = 420, "Ranked Solo/Duo"
    FLEX = 440, "Ranked Flex"
    SWIFTPLAY = 480, "Swiftplay"
    QUICKPLAY = 490, "Quickplay"
    CLASH = 700, "Clash"
    RANKED_5S = 710, "Ranked 5s"


def default_queues() -> list[int]:
    # Swiftplay has other gold and experience rules, and Clash and Ranked 5s set teams: their stats do not compare.
    return [queue.value for queue in (Queue.DRAFT, Queue.SOLO, Queue.FLEX, Queue.QUICKPLAY)]


class League(models.Model):
    class Kind(models.TextChoices):
        LOL = "lol", "League of Legends"
        RATED = "rated", "Any other game or group"

    class Scoring(models.TextChoices):
        CALIBRATED = "calibrated", "Calibrated"
        CLASSIC = "classic", "Classic"

    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=60, unique=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.LOL)
    is_demo = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    version = models.CharField(max_length=32, default=link_token, editable=False)

    model = models.CharField(max_length=12, choices=Scoring, default=Scoring.CALIBRATED)
    queues = models.JSONField(default=default_queues)
    history_depth = models.PositiveSmallIntegerField(
        default=DEFAULT_HISTORY_DEPTH,
        validators=[MinValueValidator(MIN_HISTORY_DEPTH), MaxValueValidator(MAX_HISTORY_DEPTH)],
    )
    reads_tournament_games = models.BooleanField(default=False)

    ratings_visible = models.BooleanField(default=False)
    draw_by_learned = models.BooleanField(default=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def is_lol(self) -> bool:
        return self.kind == self.Kind.LOL

    def lock(self) -> None:
        """Make the league's other writers wait until the current transaction ends."""
        if not League.objects.select_for_update(no_key=True).filter(pk=self.pk).order_by().values("pk"):
            raise ValidationError(f"{self} has just been deleted.")

    def touch(self) -> None:
        """Call after changing the league's settings, players, ratings, profiles, results or seasons: it retires
        everything that was derived from them, in every process."""
        self.version = link_token()
        League.objects.filter(pk=self.pk).update(version=self.version)


class Membership(models.Model):
    class Level(models.TextChoices):
        """In rising order: each may do all that the ones before it may."""

        MEMBER = "member"
        ADMIN = "admin"
        OWNER = "owner"

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    level = models.CharField(max_length=8, choices=Level, default=Level.MEMBER)
    joined_at = models.DateTimeField(auto_now_add=True)
    was_refused = models.BooleanField(default=False, editable=False)  # their latest claim to a player

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["user", "league"], name="one_membership_a_league")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"

    def reaches(self, level: str) -> bool:
        return LEVELS.index(self.level) >= LEVELS.index(level)

    @property
    def is_admin(self) -> bool:
        return self.reaches(self.Level.ADMIN)

    @property
    def is_owner(self) -> bool:
        return self.reaches(self.Level.OWNER)

    @property
    def sees_ratings(self) -> bool:
        """Whether other people's ratings, or anything that would give them away, may be shown."""
        return self.is_admin or self.league.ratings_visible

    @cached_property
    def player(self) -> "Player | None":
        return self.league.players.filter(user=self.user_id).first()

    def may_edit(self, player: "Player") -> bool:
        return self.is_admin or player.user_id == self.user_id


LEVELS = Membership.Level.values


class Invitation(models.Model):
    """A link into a league. A personal one names a player, and works once."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)
    player = models.ForeignKey("Player", models.CASCADE, null=True, blank=True, related_name="invitations")
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.league}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
