"""Who is at a night: at its start, and when more arrive."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import READ_WRITE, league_view, locked
from rosters.common.forms import refusals_on
from rosters.models import Membership
from squads.engine.nights.lobbies import FEWEST_FOR_LOBBIES
from squads.models import Night
from squads.nights.evening import Evening
from squads.nights.forms import FormatFields
from squads.nights.overview import last_players, load_night
from squads.nights.services import games, nights
from squads.results.learning import learn
from squads.results.strengths import sees_strengths
from squads.sheets.picker.selection import PlayerPicker

TEMPLATE = "squads/nights/check_in.html"
# The first teams depend on these. The night's own page asks about the rest, once they matter.
ASKED_FIRST = ("team_count", "team_size", "lobbies", "fresh")


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    night, last = None, member.league.nights.started().first()
    if last and last.lobbies == Night.Lobbies.GROUPED and not sees_strengths(member):
        last.lobbies = Night.Lobbies.MIXED
    form = FormatFields(member.league, ASKED_FIRST, last, request.POST or None)
    picker = PlayerPicker(request, member, last_players(member.league))
    if picker.is_done and form.is_valid():
        as_before = {"fixtures": last.fixtures} if last and not member.league.is_lol else {}
        with refusals_on(form), locked(member):
            night = nights.start_night(member, picker.players, **as_before, **form.cleaned_data)
    if night is None:
        return render(request, TEMPLATE, {"form": form, "picker": picker, "fewest_for_lobbies": FEWEST_FOR_LOBBIES})
    try:
        games.next_game(member, night)
    except ValidationError as refusal:  # The night stands, and its page can try again.
        messages.error(request, " ".join(refusal.messages))
    return redirect(night)


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def arrivals(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    picker = PlayerPicker(request, member, without=Evening(night).present)
    if picker.is_done or (picker.action == "guest" and not picker.needs_a_look):
        with locked(member):
            nights.check_in(member, night, picker.players)
        return redirect(night)
    return render(request, TEMPLATE, {"night": night, "picker": picker})
