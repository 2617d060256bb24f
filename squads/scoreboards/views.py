"""Dropping replays, and answering the questions that they raise."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rosters.common import access
from rosters.common.access import LOL, READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.results.strengths import sees_strengths
from squads.scoreboards import wording
from squads.scoreboards.display import Table
from squads.scoreboards.forms import RulingForm, SeatsForm, UploadForm
from squads.scoreboards.services import settling
from squads.scoreboards.services.adding import add_games, read_games
from squads.scoreboards.services.naming import name_seats


@league_view(methods=READ_WRITE, kind=LOL, locks=False)
def scoreboards_page(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        return _upload(request, member)
    waiting = member.league.scoreboards.filter(result=None).select_related("league")
    return _show(request, member, "list", form=UploadForm(member.league), page=page_of(request, waiting))


def _upload(request: HttpRequest, member: Membership) -> HttpResponse:
    """One game leads to its scoreboard."""
    league = member.league
    form = UploadForm(league, request.POST, request.FILES)
    cleaned(form)
    readings = read_games((file.name or "", file) for file in form.files_sent())
    with access.locked(member):
        receipts = add_games(member, readings, **form.options())
    if summary := wording.summary(receipts):
        messages.info(request, summary)
    for sentence in wording.refusals(receipts):
        messages.error(request, sentence)
    found = {receipt.scoreboard for receipt in receipts if receipt.scoreboard}
    if not found:
        return redirect_back(request, reverse("scoreboards", args=[league.slug]))
    if len(found) == 1:
        return redirect(found.pop())
    return redirect("results" if all(each.result_id for each in found) else "scoreboards", league.slug)


@league_view(kind=LOL)
def scoreboard_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """Only a scoreboard that waits has a page of its own. The others are on their game's."""
    scoreboard = get_object_or_404(member.league.scoreboards, pk=pk)
    if scoreboard.result_id:
        return redirect(scoreboard)
    result = member.league.results.with_players().filter(contradictions=scoreboard).first()
    return _show(request, member, "waiting", scoreboard=scoreboard, result=result, table=Table(scoreboard))


@league_view(methods=WRITE, kind=LOL)
def seats(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    scoreboard = get_object_or_404(member.league.scoreboards, pk=pk)
    form = SeatsForm(member, Table(scoreboard), request.POST)
    cleaned(form)
    name_seats(member, scoreboard, form.answers(), form.newcomers())
    return redirect("scoreboard", member.league.slug, pk)


@league_view(methods=WRITE, kind=LOL)
def settle(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    settling.settle(member, get_object_or_404(member.league.scoreboards, pk=pk), **cleaned(RulingForm(request.POST)))
    return redirect("scoreboard", member.league.slug, pk)


@league_view(methods=WRITE, kind=LOL)
def discard(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    scoreboard = get_object_or_404(member.league.scoreboards, pk=pk)
    result = scoreboard.result or scoreboard.contradicts
    settling.discard(member, scoreboard, was_waiting="waiting" in request.POST)
    messages.success(request, "The scoreboard is gone.")
    return redirect(result) if result else redirect("scoreboards", member.league.slug)


def _show(request: HttpRequest, member: Membership, template: str, **context: object) -> HttpResponse:
    return render(request, f"squads/scoreboards/{template}.html", {**context, "sees_strengths": sees_strengths(member)})
