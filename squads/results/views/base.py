from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.models import League, Membership
from squads.models import Season
from squads.results.services.seasons import current_season, periods
from squads.results.strengths import sees_strengths


def show(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    """A page under the Standings tab."""
    return render(request, f"squads/results/{template}.html", {**context, "sees_strengths": sees_strengths(member)})


def chosen_season(request: HttpRequest, league: League) -> tuple[Sequence[Season], Season | None]:
    """The seasons to choose from, and the one asked for or else the current one. None is all time."""
    seasons = periods(league)
    if "season" not in request.GET:
        return seasons, current_season(league)
    return seasons, next((season for season in seasons if str(season.pk) == request.GET["season"]), None)
