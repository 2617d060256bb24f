"""A league's plans: their list, the page of one, and the pages that anyone with its link may open."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from rosters.common.access import READ_WRITE, league_view, memberships
from rosters.common.forms import refusals_on
from rosters.common.links import public_url
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.draws.walls import wall_groups
from squads.models import RoundsPlan
from squads.results.learning import learn
from squads.rounds.forms import SavedReplanForm
from squads.rounds.queries import download_for, load_plan, plans_of, present_in, summary_for
from squads.rounds.services import replan
from squads.sheets.wall import wall_page

PLANS_A_PAGE = 10


@league_view()
def earlier(request: HttpRequest, member: Membership) -> HttpResponse:
    page = page_of(request, plans_of(member.league), PLANS_A_PAGE)
    return render(request, "squads/rounds/history.html", {"page": page})


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def plan(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    saved, players = load_plan(member.league, pk), member.league.players.in_bulk()
    present = {player.pk: player.name for player in present_in(saved)}
    absent = [(each, player.name) for each, player in players.items() if each not in present]
    form = SavedReplanForm(request.POST if request.method == "POST" else None, saved.rounds, present.items(), absent)
    if form.is_valid():
        asked = form.cleaned_data
        leaving, arriving = (
            [players[each] for each in asked[name] if each in players] for name in ("leaving", "arriving")
        )
        with refusals_on(form):
            replan(member, saved, asked["after"], leaving=leaving, arriving=arriving, seen=asked["revision"])
            return redirect(saved)
    return render(
        request, "squads/rounds/plan.html", {"plan": saved, "summary": summary_for(member, saved), "replan": form}
    )


@league_view()
def download(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return download_for(member, load_plan(member.league, pk), ratings="ratings" in request.GET)


@login_not_required
@require_safe
def public(request: HttpRequest, token: str) -> HttpResponse:
    saved = get_object_or_404(RoundsPlan.objects.select_related("league"), token=token)
    if request.user.is_authenticated and memberships(request.user).filter(league=saved.league).exists():
        return redirect(saved)
    return render(request, "squads/rounds/public.html", {"plan": saved, "summary": summary_for(None, saved)})


@login_not_required
@require_safe
def wall(request: HttpRequest, token: str) -> HttpResponse:
    saved = get_object_or_404(RoundsPlan.objects.select_related("league"), token=token)
    rounds, path = list(map(wall_groups, summary_for(None, saved)["rounds"])), saved.get_public_path()
    return wall_page(request, saved.league.name, rounds, link=public_url(path, request), back=path)
