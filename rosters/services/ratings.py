from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Avg, QuerySet

from rosters.models import League, Membership, Player, Rating
from rosters.reading import MAX_RATING


def current_ratings(league: League) -> QuerySet[Rating]:
    return Rating.objects.filter(player__league=league, is_current=True, value__isnull=False)


def mean_ratings(league: League) -> dict[int, float]:
    """The mean of the organisers' current ratings, by player id. Unrated players are left out."""
    return dict(current_ratings(league).order_by().values_list("player_id").annotate(Avg("value")))


def ratings_by(member: Membership) -> dict[int, float]:
    """One organiser's current ratings, by player id."""
    given = current_ratings(member.league).filter(rater_id=member.user_id).values_list("player_id", "value")
    return {player_id: value for player_id, value in given if value is not None}


@transaction.atomic
def rate_players(member: Membership, values: Mapping[Player, float | None]) -> None:
    """None withdraws the organiser's rating. Giving the same value again confirms it, so it is no longer stale."""
    for player, value in values.items():
        if value is not None and not 0 <= value <= MAX_RATING:
            raise ValidationError(f"The rating of {player.name} must be a number from 0 to {MAX_RATING:,}.")
    member.league.lock()
    Rating.objects.filter(rater_id=member.user_id, player__in=values, is_current=True).update(is_current=False)
    Rating.objects.bulk_create(
        Rating(player=player, rater_id=member.user_id, value=value) for player, value in values.items()
    )
    member.league.touch()
