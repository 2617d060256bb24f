"""Checking in those who arrive once a night has started."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import READ_WRITE, league_view, locked
from rosters.models import Membership
from squads.nights.evening import Evening
from squads.nights.overview import load_night
from squads.nights.services import nights
from squads.results.learning import learn
from squads.sheets.picker.selection import PlayerPicker


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def arrivals(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    picker = PlayerPicker(request, member, without=Evening(night).present)
    if picker.is_done or (picker.action == "guest" and not picker.needs_a_look):
        with locked(member):
            nights.check_in(member, night, picker.players)
        return redirect(night)
    return render(request, "squads/nights/check_in.html", {"night": night, "picker": picker})
