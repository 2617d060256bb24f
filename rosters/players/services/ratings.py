from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Avg, Case, Count, Max, Q, QuerySet, Value, When
from django.db.models.functions import Concat, Lower
from django.utils import timezone

from rosters.common.access import MEMBER
from rosters.files import MAX_RATING
from rosters.models import League, Membership, Player, Rating

STALE_AFTER = timedelta(days=180)
# No username has a space, so a rater from another site is never taken for a user of this one.
RATED_BY = Case(When(rater_name="", then="rater__username"), default=Concat("rater_name", Value(" (before the move)")))


def current_ratings(league: League) -> QuerySet[Rating]:
    return Rating.objects.filter(player__league=league, is_current=True, value__isnull=False)


def mean_ratings(league: League) -> dict[int, float]:
    """The mean of the organisers' current ratings, by player id. Unrated players are left out."""
    given = defaultdict(list)
    for player_id, value in current_ratings(league).order_by().values_list("player_id", "value"):
        given[player_id].append(Decimal(str(value)))
    # A mean of floats can be off in its last digit, and no draw on such numbers is ever proven best.
    return {player_id: float(sum(values, Decimal()) / len(values)) for player_id, values in given.items()}


def ratings_by(member: Membership) -> dict[int, float]:
    """One organiser's current ratings, by player id."""
    given = current_ratings(member.league).filter(rater_id=member.user_id).values_list("player_id", "value")
    return {player_id: value for player_id, value in given if value is not None}


def is_rated_by_an_organiser(player: Player) -> bool:
    return current_ratings(player.league).filter(player=player, is_guess=False).exists()


@transaction.atomic
def rate_players(member: Membership, values: Mapping[Player, float | None]) -> None:
    """None withdraws the organiser's rating. Giving the same value again confirms it, so it is no longer stale."""
    for player, value in values.items():
        if value is not None and not 0 <= value <= MAX_RATING:
            raise ValidationError(f"The rating of {player.name} must be a number from 0 to {MAX_RATING:,}.")
    member.league.lock()
    # A member's rough rating of a guest stands only until someone rates them again.
    replaced = Q(rater_id=member.user_id) | Q(is_guess=True)
    Rating.objects.filter(replaced, player__in=values, is_current=True).update(is_current=False)
    Rating.objects.bulk_create(
        Rating(player=player, rater_id=member.user_id, value=value, is_guess=not member.is_admin)
        for player, value in values.items()
    )
    member.league.touch()


class Rater(NamedTuple):
    """`username` is None for all those who have deleted their accounts."""

    username: str | None
    ratings: int
    is_former: bool


def raters_of(league: League) -> list[Rater]:
    """The organisers whose ratings count."""
    admins = {each.user.username for each in league.memberships.exclude(level=MEMBER).select_related("user")}
    counts = _organisers_ratings(league).values_list("rated_by").annotate(Count("pk"))
    return [Rater(name, count, name not in admins) for name, count in counts.order_by("rated_by")]


def _organisers_ratings(league: League) -> QuerySet:
    return current_ratings(league).filter(is_guess=False).annotate(rated_by=RATED_BY)


def history_of(player: Player) -> QuerySet:
    return player.ratings.annotate(rated_by=RATED_BY)


@transaction.atomic
def retire_ratings(league: League, username: str | None) -> int:
    """A former admin's ratings stop counting, and stay in the history."""
    league.lock()
    if not any(rater.is_former and rater.username == username for rater in raters_of(league)):
        raise ValidationError({"rater": "That is not a former admin whose ratings count."})
    league.touch()
    return _organisers_ratings(league).filter(rated_by=username).update(is_current=False)


def with_ratings(players: QuerySet[Player], member: Membership) -> QuerySet:
    """Adds `rating` (the mean), `raters`, `rated_at` (the latest), `is_stale` and this organiser's `own_rating`."""
    counted = Q(ratings__is_current=True, ratings__value__isnull=False)
    return players.annotate(
        rating=Avg("ratings__value", filter=counted),
        raters=Count("ratings", filter=counted),
        rated_at=Max("ratings__created_at", filter=counted),
        own_rating=Max("ratings__value", filter=counted & Q(ratings__rater_id=member.user_id)),
        is_stale=Case(When(rated_at__lt=timezone.now() - STALE_AFTER, then=True), default=False),
    ).order_by(Lower("name"), "pk")
