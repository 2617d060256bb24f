"""The buttons of rosters and rules. Their forms, which may need the page again, are with the sheet of players."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from rosters.common.access import ADMIN, RATED, WRITE, league_view
from rosters.common.downloads import csv_download
from rosters.common.links import redirect_back
from rosters.groups.services import rosters, rules
from rosters.models import Membership
from rosters.players.forms.choosing import PlayersForm
from rosters.players.queries import sheet_url


@league_view(ADMIN, kind=RATED)
def show_rosters(request: HttpRequest, member: Membership, pk: int | None = None) -> HttpResponse:
    """For addresses that people have shared."""
    return redirect(sheet_url(member.league) if pk is None else get_object_or_404(member.league.rosters, pk=pk))


@league_view(ADMIN, methods=WRITE, kind=RATED)
def add_members(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    rosters.change_members(roster, PlayersForm(member.league.players.all(), request.POST).ticked())
    return redirect(roster)


@league_view(ADMIN, methods=WRITE, kind=RATED)
def delete_roster(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    rosters.delete_roster(roster)
    messages.success(request, f"{roster.name} is deleted. Its players are still in the league.")
    return redirect(sheet_url(member.league))


@league_view(ADMIN, kind=RATED)
def export_roster(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    return csv_download(roster.name, rosters.export_roster(roster))


@league_view(ADMIN, methods=WRITE)
def delete_rule(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    rules.delete_rule(get_object_or_404(member.league.rules, pk=pk))
    return redirect_back(request, sheet_url(member.league, part="rules"))
