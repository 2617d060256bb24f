from collections.abc import Mapping

from django.db import transaction
from django.db.models import Avg

from rosters.models import League, Membership, Player, Rating


def mean_ratings(league: League) -> dict[int, float]:
    """The mean of the organisers' current ratings, by player id. Unrated players are left out."""
    current = Rating.objects.filter(player__league=league, is_current=True, value__isnull=False)
    return dict(current.order_by().values_list("player_id").annotate(Avg("value")))


@transaction.atomic
def rate_players(member: Membership, values: Mapping[Player, float | None]) -> None:
    member.league.lock()
    Rating.objects.filter(rater=member.user, player__in=values, is_current=True).update(is_current=False)
    Rating.objects.bulk_create(
        Rating(player=player, rater=member.user, value=value) for player, value in values.items()
    )
    member.league.touch()
