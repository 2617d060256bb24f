from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from rosters.models.leagues import League, Membership
from rosters.models.users import User

MAX_ENTERED_RANK = 6000
MAX_FORMER_NAMES = 20


class Role(models.TextChoices):
    TOP = "TOP"
    JUNGLE = "JUNGLE"
    MID = "MID"
    BOT = "BOT"
    SUPPORT = "SUPPORT"


class CurrentPlayers(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(is_erased=False)


class Player(models.Model):
    """Someone who plays in one league, with or without a login.

    An erased player stays as a blank row called "Former player", so that other people's games stay whole.
    Seats and results still reach that row; `Player.objects` and `league.players` leave it out.
    """

    ERASED_NAME = "Former player"

    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(max_length=80)
    former_names = models.JSONField(default=list, blank=True, editable=False)  # so that old files still find them
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="players")
    is_guest = models.BooleanField(default=False)
    is_erased = models.BooleanField(default=False, editable=False)
    discord_id = models.CharField(
        "Discord user ID", max_length=20, blank=True, validators=[RegexValidator(r"^[0-9]+\Z", "Use digits only.")]
    )
    tags = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    main_role = models.CharField(max_length=8, choices=Role, blank=True)
    offered_roles = models.JSONField(default=list, blank=True)
    refused_roles = models.JSONField(default=list, blank=True)
    entered_rank = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MaxValueValidator(MAX_ENTERED_RANK)]
    )
    is_rank_a_guess = models.BooleanField(default=False, editable=False)  # a member's, for a guest

    objects = CurrentPlayers()
    with_erased = models.Manager["Player"]()

    class Meta:
        ordering = [Lower("name"), "pk"]
        constraints = [
            models.UniqueConstraint(Lower("name"), "league", condition=models.Q(is_erased=False), name="one_name"),
            models.UniqueConstraint(fields=["user", "league"], name="one_player_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.league.slug, self.pk])

    def with_former_names(self, *names: str) -> list[str]:
        return list(dict.fromkeys([*names, *self.former_names]))[:MAX_FORMER_NAMES]


class PlayerClaim(models.Model):
    """A member's request to be known as a player, until an admin answers it.

    A changed request is a new row, so that an answer to the old one finds nothing.
    """

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="claim")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="claims")
    new_name = models.CharField(max_length=80, blank=True, help_text="With no player: the one that approval adds.")
    riot_id = models.CharField("Riot ID", max_length=100, blank=True)
    main_role = models.CharField(max_length=8, choices=Role, blank=True)
    offered_roles = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.membership.user} as {self.name}"

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.new_name


class Rating(models.Model):
    """One organiser's rating at one time. Rows are only added; a null value withdraws the rating."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    rater = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    rater_name = models.CharField(max_length=150, blank=True)  # their username on the site that the league came from
    value = models.FloatField(null=True, validators=[MinValueValidator(0)])
    is_current = models.BooleanField(default=True)
    is_guess = models.BooleanField(default=False)  # a member's, for a guest
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "rater"], condition=models.Q(is_current=True), name="one_current_rating_a_rater"
            )
        ]

    def __str__(self) -> str:
        return f"Rating of {self.player}"
