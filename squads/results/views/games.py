"""Listing, recording, correcting and voiding games. A button returns to the page that it was on."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from rosters.common.access import READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned, refusals_on
from rosters.common.links import redirect_back
from rosters.common.paging import PAGE_SIZE, page_of
from rosters.models import Membership
from squads.results.forms import GameForm, SheetResultForm
from squads.results.queries import GameFilter, load_results
from squads.results.services import recording
from squads.results.views.base import show

GAMES_PER_PAGE = 20


@league_view()
def history_page(request: HttpRequest, member: Membership) -> HttpResponse:
    games = GameFilter(request.GET, member.league)
    chosen = cleaned(games)
    page = page_of(request, games.result_ids(), GAMES_PER_PAGE)
    results = partial(load_results, member.league, list(page))  # The template asks only if it has not kept them.
    is_filtered = any(chosen.values())
    return show(
        request, member, "games", page=page, results=results, chosen=chosen, record=games.record(), filtered=is_filtered
    )


@league_view()
def log_page(request: HttpRequest, member: Membership) -> HttpResponse:
    changes = member.league.result_changes.select_related("user")
    return show(request, member, "log", page=page_of(request, changes))


@league_view(methods=READ_WRITE)
def enter_game(request: HttpRequest, member: Membership) -> HttpResponse:
    form = GameForm(request.POST or None, member.league)
    if form.is_valid():
        with refusals_on(form):
            return redirect(recording.record_game(member, **form.game()))
    return show(request, member, "enter", form=form)


@league_view(methods=READ_WRITE)
def correct_game(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    result = get_object_or_404(member.league.results.with_players(), pk=pk)
    form = GameForm(request.POST or None, member.league, result)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"Saved: {recording.correct(member, result, **form.game())}.")
            origin = request.GET.get("next", "")
            is_ours = origin.startswith("/") and url_has_allowed_host_and_scheme(origin, allowed_hosts=None)
            return redirect(origin if is_ours else result.get_absolute_url())
    changes = result.changes.select_related("user")[:PAGE_SIZE]
    return show(request, member, "correct", result=result, form=form, changes=changes)


@league_view(methods=WRITE)
def record_on_sheet(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet = get_object_or_404(member.league.sheets, pk=pk)
    data = cleaned(SheetResultForm(request.POST))
    revision = get_object_or_404(sheet.revisions, number=data["revision"])
    teams = data["team_a"], data["team_b"]
    recording.record_on_sheet(
        member,
        revision,
        None if data["winner"] is None else teams[data["winner"]],
        teams=teams,
        scores=data["scores"],
        after=data["after"],
        only_latest=True,
        seen=data["seen"] or None,
    )
    return _back(request, member)


@league_view(methods=WRITE)
def void(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    recording.void(member, get_object_or_404(member.league.results, pk=pk), request.POST.get("seen", ""))
    return _back(request, member)


@league_view(methods=WRITE)
def restore(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    recording.restore(member, get_object_or_404(member.league.results, pk=pk), request.POST.get("seen", ""))
    return _back(request, member)


def _back(request: HttpRequest, member: Membership) -> HttpResponse:
    return redirect_back(request, reverse("results", args=[member.league.slug]))
