"""Who is at a night: at its start, and when more arrive."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import READ_WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.models import Membership
from squads.models import Night
from squads.nights.evening import Evening
from squads.nights.forms import FormatForm
from squads.nights.overview import last_players, load_night
from squads.nights.services import games, nights
from squads.results.learning import learn
from squads.results.strengths import sees_strengths
from squads.sheets.picker.selection import PlayerPicker

TEMPLATE = "squads/nights/check_in.html"


@league_view(methods=READ_WRITE, before_lock=learn)
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    picker, last = PlayerPicker(request, member, last_players(member.league)), member.league.nights.started().first()
    if last and last.lobbies == Night.Lobbies.GROUPED and not sees_strengths(member):
        last.lobbies = Night.Lobbies.MIXED
    form = FormatForm(member.league, request.POST or None, like=last)
    if picker.is_done and form.is_valid():
        with refusals_on(form), transaction.atomic():
            night = nights.start_night(member, picker.players, **form.cleaned_data)
            games.next_game(member, night)
            return redirect(night)
    return render(request, TEMPLATE, {"form": form, "picker": picker})


@league_view(methods=READ_WRITE)
def arrivals(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    picker = PlayerPicker(request, member, without=Evening(night).present)
    if picker.is_done or (picker.action == "guest" and not picker.needs_a_look):
        nights.check_in(member, night, picker.players)
        return redirect(night)
    return render(request, TEMPLATE, {"night": night, "picker": picker})
