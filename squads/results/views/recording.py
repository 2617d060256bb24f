"""The buttons that record and void games. Each returns to the page that it was on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from rosters.common.access import WRITE, league_view
from rosters.common.forms import cleaned
from rosters.common.links import redirect_back
from rosters.models import Membership
from squads.results.forms import SheetResultForm
from squads.results.services import recording


@league_view(methods=WRITE)
def record_on_sheet(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet = get_object_or_404(member.league.sheets, pk=pk)
    data = cleaned(SheetResultForm(request.POST))
    revision = get_object_or_404(sheet.revisions, number=data["revision"])
    teams = data["team_a"], data["team_b"]
    winner = None if data["winner"] is None else teams[data["winner"]]
    recording.record_on_sheet(member, revision, winner, teams=teams, scores=data["scores"], after=data["after"])
    return redirect_back(request, reverse("results", args=[member.league.slug]))


@league_view(methods=WRITE)
def void(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    recording.void(member, get_object_or_404(member.league.results, pk=pk))
    return redirect_back(request, reverse("results", args=[member.league.slug]))


@league_view(methods=WRITE)
def restore(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    recording.restore(member, get_object_or_404(member.league.results, pk=pk))
    return redirect_back(request, reverse("results", args=[member.league.slug]))
