from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.models import Membership
from squads.results.forms import SeasonForm
from squads.results.services import seasons
from squads.results.views.base import show


@league_view(ADMIN, methods=READ_WRITE)
def seasons_page(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SeasonForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            seasons.start_season(member.league, **form.changes)
            return redirect("seasons", member.league.slug)
    return show(request, member, "seasons", form=form, seasons=seasons.periods(member.league))


@league_view(ADMIN, methods=READ_WRITE)
def season_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    season = get_object_or_404(member.league.seasons, pk=pk)
    starts_at = timezone.localtime(season.starts_at).replace(second=0, microsecond=0)
    form = SeasonForm(request.POST or None, initial={"name": season.name, "starts_at": starts_at})
    form.fields["starts_at"].help_text = "It runs until the next season starts."
    if form.is_valid():
        with refusals_on(form):
            seasons.update_season(season, **form.changes)
            return redirect("seasons", member.league.slug)
    return show(request, member, "season", form=form, season=season)


@league_view(ADMIN, methods=WRITE)
def delete_season(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    seasons.delete_season(get_object_or_404(member.league.seasons, pk=pk))
    return redirect("seasons", member.league.slug)
