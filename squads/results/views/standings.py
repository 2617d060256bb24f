"""The table, and the check of the odds."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from rosters.common.access import league_view
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.results import calibration
from squads.results.records import league_records
from squads.results.services.seasons import BEFORE_SEASONS, span
from squads.results.standings import INACTIVE_AFTER, Standing, champions, standings
from squads.results.views.base import chosen_season, show

HIGHEST_FIRST: dict[str, Callable[[Standing], Any]] = {
    "net": lambda row: -row.place,
    "games": lambda row: row.record.games,
    "rate": lambda row: (row.record.win_rate, row.record.games),
    "attendance": lambda row: row.attendance,
    "strength": lambda row: row.strength or (),
}


@league_view()
def standings_page(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    seasons, season = chosen_season(request, league)
    start, end = span(league, season)
    is_over = end and end <= timezone.now() and season and season.pk != BEFORE_SEASONS
    sort = request.GET["sort"] if request.GET.get("sort") in HIGHEST_FIRST else "net"
    rows = sorted(
        standings(member, season), key=lambda row: (not row.is_inactive, HIGHEST_FIRST[sort](row)), reverse=True
    )
    return show(
        request,
        member,
        "standings",
        seasons=seasons,
        champions=champions(league, league_records(league).between(start, end)) if is_over else [],
        season=season,
        sort=sort,
        page=page_of(request, rows),
        inactive_days=INACTIVE_AFTER.days,
    )


@league_view()
def odds_page(request: HttpRequest, member: Membership) -> HttpResponse:
    return show(request, member, "odds", check=calibration.odds_check(member), min_games=calibration.MIN_GAMES)
