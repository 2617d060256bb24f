"""The table, and the check of the odds."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from rosters.common.access import league_view
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.results import calibration, strengths
from squads.results.services.seasons import current_season, periods
from squads.results.standings import INACTIVE_AFTER, Standing, standings
from squads.results.views.base import show

HIGHEST_FIRST: dict[str, Callable[[Standing], Any]] = {
    "net": lambda row: -row.place,
    "games": lambda row: row.record.games,
    "rate": lambda row: (row.record.win_rate, row.record.games),
    "strength": lambda row: row.strength or (),
}


@league_view()
def standings_page(request: HttpRequest, member: Membership) -> HttpResponse:
    seasons = {str(season.pk): season for season in periods(member.league)}
    season = seasons.get(request.GET["season"]) if "season" in request.GET else current_season(seasons.values())
    sort = request.GET["sort"] if request.GET.get("sort") in HIGHEST_FIRST else "net"
    rows = sorted(standings(member, season), key=HIGHEST_FIRST[sort], reverse=True)
    return show(
        request,
        member,
        "standings",
        seasons=seasons.values(),
        season=season,
        sort=sort,
        page=page_of(request, rows),
        digits=strengths.shown_digits(member.league) if strengths.sees_strengths(member) else 0,
        inactive_days=INACTIVE_AFTER.days,
    )


@league_view()
def odds_page(request: HttpRequest, member: Membership) -> HttpResponse:
    return show(request, member, "odds", check=calibration.odds_check(member), min_games=calibration.MIN_GAMES)
