"""The pages under the Standings tab that every member has."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from rosters.common.access import READ_WRITE, league_view
from rosters.common.forms import cleaned, refusals_on
from rosters.common.paging import PAGE_SIZE, page_of
from rosters.models import Membership
from squads.results import calibration, strengths
from squads.results.exporting import download_results
from squads.results.forms import GameForm
from squads.results.queries import GameFilter, load_results
from squads.results.services import recording
from squads.results.services.seasons import current_season, span
from squads.results.standings import INACTIVE_AFTER, Standing, standings

GAMES_PER_PAGE = 20
HIGHEST_FIRST: dict[str, Callable[[Standing], Any]] = {
    "net": lambda row: -row.place,
    "games": lambda row: row.record.games,
    "rate": lambda row: (row.record.win_rate, row.record.games),
    "strength": lambda row: row.strength or (),
}


def show(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    context["sees_strengths"] = strengths.sees_strengths(member)
    return render(request, f"squads/results/{template}.html", context)


@league_view()
def standings_page(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    seasons = {str(season.pk): season for season in league.seasons.all()}
    season = seasons.get(request.GET["season"]) if "season" in request.GET else current_season(seasons.values())
    sort = request.GET["sort"] if request.GET.get("sort") in HIGHEST_FIRST else "net"
    rows = sorted(standings(member, season), key=HIGHEST_FIRST[sort], reverse=True)
    return show(
        request,
        member,
        "standings",
        seasons=seasons.values(),
        season=season,
        period=span(season),
        sort=sort,
        page=page_of(request, rows),
        digits=strengths.shown_digits(league),
        inactive_days=INACTIVE_AFTER.days,
    )


@league_view()
def history_page(request: HttpRequest, member: Membership) -> HttpResponse:
    games = GameFilter(request.GET, member.league)
    chosen = cleaned(games)
    page = page_of(request, games.result_ids(), GAMES_PER_PAGE)
    results = load_results(member.league, list(page))
    is_filtered = any(chosen.values())
    return show(
        request, member, "games", page=page, results=results, chosen=chosen, record=games.record(), filtered=is_filtered
    )


@league_view(methods=READ_WRITE)
def enter_game(request: HttpRequest, member: Membership) -> HttpResponse:
    form = GameForm(request.POST or None, member.league)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"Recorded: {recording.record_game(member, **form.game())}.")
            return redirect("results", member.league.slug)
    return show(request, member, "enter", form=form)


@league_view(methods=READ_WRITE)
def result_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    result = get_object_or_404(member.league.results.with_players(), pk=pk)
    form = GameForm(request.POST or None, member.league, result)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"Saved: {recording.correct(member, result, **form.game())}.")
            origin = request.GET.get("next", "")
            is_ours = origin.startswith("/") and url_has_allowed_host_and_scheme(origin, allowed_hosts=None)
            return redirect(origin) if is_ours else redirect("results", member.league.slug)
    changes = result.changes.select_related("user")[:PAGE_SIZE]
    return show(request, member, "game", result=result, form=form, changes=changes)


@league_view()
def log_page(request: HttpRequest, member: Membership) -> HttpResponse:
    changes = member.league.result_changes.select_related("user")
    return show(request, member, "log", page=page_of(request, changes))


@league_view()
def odds_page(request: HttpRequest, member: Membership) -> HttpResponse:
    return show(request, member, "odds", check=calibration.odds_check(member), min_games=calibration.MIN_GAMES)


@league_view()
def export(request: HttpRequest, member: Membership) -> HttpResponse:
    return download_results(member.league)
