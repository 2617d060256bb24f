"""Seasons divide the standings. Strengths carry on from one to the next."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from rosters.common.caching import per_league
from rosters.models import League
from squads.models import Season
from squads.results.checks import EARLIEST

MAX_SEASONS = 200
BEFORE_SEASONS = 0  # In place of an id.
PLANNED_AHEAD = timedelta(days=3650)


def start_season(league: League, name: str, starts_at: datetime | None = None) -> Season:
    return update_season(Season(league=league, starts_at=timezone.now()), name, starts_at)


@transaction.atomic
def update_season(season: Season, name: str | None = None, starts_at: datetime | None = None) -> Season:
    season.league.lock()
    season.name, season.starts_at = name or season.name, starts_at or season.starts_at
    if not EARLIEST <= season.starts_at <= timezone.now() + PLANNED_AHEAD:
        raise ValidationError({"starts_at": "A season starts after 1900, and ten years from now at the latest."})
    others = season.league.seasons.exclude(pk=season.pk)
    if others.count() >= MAX_SEASONS:
        raise ValidationError(f"A league holds {MAX_SEASONS} seasons at most.")
    if others.filter(name__iexact=season.name).exists():
        raise ValidationError({"name": f"There is already a season called {season.name}."})
    if others.filter(starts_at=season.starts_at).exists():
        raise ValidationError({"starts_at": "Another season starts at that time."})
    season.save()
    season.league.touch()
    return season


def delete_season(season: Season) -> None:
    season.delete()
    season.league.touch()


@per_league
def periods(league: League) -> Sequence[Season]:
    """The seasons, latest first. Any games before them all come last, as a season that is not stored."""
    seasons = list(league.seasons.all())
    if seasons and league.results.standing().filter(played_at__lt=seasons[-1].starts_at).exists():
        seasons.append(Season(pk=BEFORE_SEASONS, league=league, name=f"Before {seasons[-1]}", starts_at=EARLIEST))
    return seasons


def find_period(league: League, pk: int) -> Season:
    for season in periods(league):
        if season.pk == pk:
            return season
    raise ValidationError("This league has no such season.")


def current_season(league: League) -> Season | None:
    return next((season for season in periods(league) if season.starts_at <= timezone.now()), None)


def finished_seasons(league: League) -> list[tuple[Season, datetime]]:
    """Each with its end, latest first."""
    started = [each for each in periods(league) if each.pk != BEFORE_SEASONS and each.starts_at <= timezone.now()]
    return [(season, following.starts_at) for following, season in pairwise(started)]


def span(league: League, season: Season | None) -> tuple[datetime | None, datetime | None]:
    """When a season starts and when the next one does. No season means all time."""
    if season is None:
        return None, None
    later = (each.starts_at for each in periods(league) if each.starts_at > season.starts_at)
    return season.starts_at, min(later, default=None)
