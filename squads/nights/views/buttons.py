"""What a night's buttons do. Those that search for teams take the lock only to store them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import RATED, READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned, refusals_on
from rosters.models import Membership
from squads.nights.evening import Evening
from squads.nights.forms import AttendanceForm, ButtonForm, ExtraPlayerForm, FormatForm, MatchForm, RepairForm
from squads.nights.overview import load_attendance, load_night
from squads.nights.services import games, matches, nights, repairs
from squads.nights.views.night import night_context
from squads.results.learning import learn


@league_view(methods=WRITE, locks=False, before_lock=learn)
def next_game(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night, make = load_night(member, pk), games.next_game
    if "same_teams" in request.POST:
        make = games.rematch
    elif "new_teams" in request.POST:
        make = games.new_teams
    make(member, night, **cleaned(ButtonForm(request.POST)))
    return redirect(night)


@league_view(methods=WRITE)
def skip(request: HttpRequest, member: Membership, pk: int, number: int) -> HttpResponse:
    night = load_night(member, pk)
    games.skip(member, night, number, **cleaned(ButtonForm(request.POST)))
    return redirect(night)


@league_view(methods=WRITE, kind=RATED, before_lock=learn)
def record_match(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night, sent = load_night(member, pk), cleaned(MatchForm(request.POST))
    teams = sent["team_a"], sent["team_b"]
    winner = None if sent["winner"] is None else teams[sent["winner"]]
    matches.record_match(member, night, winner, scores=sent["scores"], teams=teams, seen=sent["seen"])
    return redirect(night)


@league_view(methods=WRITE, kind=RATED, locks=False, before_lock=learn)
def extra_player(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    games.settle_extra_player(member, night, **cleaned(ExtraPlayerForm(request.POST)))
    return redirect(night)


@league_view(methods=WRITE, before_lock=learn)
def attendance(request: HttpRequest, member: Membership, pk: int, player_id: int) -> HttpResponse:
    night = load_night(member, pk)
    nights.set_attendance(member, load_attendance(night, player_id), **cleaned(AttendanceForm(request.POST)))
    return redirect(night)


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def repair(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    if request.method == "POST":
        repairs.repair(member, night, **cleaned(RepairForm(request.POST)))
    elif vacancy := repairs.Vacancy.first(member, Evening(night)):
        return render(request, "squads/nights/repair.html", {"night": night, "vacancy": vacancy})
    return redirect(night)


@league_view(methods=WRITE, before_lock=learn)
def set_format(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    form = FormatForm.sent(member.league, night, request.POST)
    if form.is_valid():
        with refusals_on(form):
            nights.set_format(member, night, **form.changes)
            return redirect(night)
    context = night_context(request, member, load_night(member, pk))
    return render(request, "squads/nights/night.html", context | {"form": form})


@league_view(methods=WRITE)
def end(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    (nights.cancel if "cancel" in request.POST else nights.finish)(member, night, **cleaned(ButtonForm(request.POST)))
    return redirect(night)
