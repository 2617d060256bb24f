"""Who is at a night: at its start, and when more arrive."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.access import READ_WRITE, league_view
from rosters.forms.refusals import refusals_on
from rosters.models import Membership
from squads.models import Night
from squads.nights import rounds, services
from squads.nights.evening import Evening
from squads.nights.forms import FormatForm
from squads.nights.overview import last_players, load_night
from squads.results.strengths import sees_strengths
from squads.ticking.ticks import Ticks

TEMPLATE = "squads/nights/check_in.html"


@league_view(methods=READ_WRITE)
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    ticks, last = Ticks(request, member, last_players(member.league)), member.league.nights.first()
    if last and last.lobbies == Night.Lobbies.GROUPED and not sees_strengths(member):
        last.lobbies = Night.Lobbies.MIXED
    form = FormatForm(member.league, request.POST or None, like=last)
    if ticks.is_done and form.is_valid():
        with refusals_on(form), transaction.atomic():
            night = services.start_night(member, ticks.players, **form.cleaned_data)
            rounds.next_game(member, night)
            return redirect(night)
    return render(request, TEMPLATE, {"form": form, "ticks": ticks})


@league_view(methods=READ_WRITE)
def arrivals(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    ticks = Ticks(request, member, without=Evening(night).present)
    if ticks.action in {"done", "guest"} and not ticks.guest_form.errors:
        services.check_in(member, night, ticks.players)
        return redirect(night)
    return render(request, TEMPLATE, {"night": night, "ticks": ticks})
