"""The one page on which people are ticked to play: for a night, or for just one game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rosters.common.access import READ_WRITE, WRITE, league_view
from rosters.common.caching import league_players
from rosters.common.forms import refusals_on
from rosters.models import Membership
from squads.draws.forms import SavedDrawForm
from squads.play.last_time import last_here, last_night, rosters_on_show
from squads.play.ways import OneDraw, OneLineUp, WholeNight
from squads.results.learning import learn
from squads.sheets.picker.selection import PlayerPicker
from squads.signup.schedule import live_or_next


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def play(request: HttpRequest, member: Membership) -> HttpResponse:
    league, last = member.league, last_night(member)
    rosters, roster = rosters_on_show(request, member)
    others = list(league.players.exclude(rosters=roster)) if roster else []
    at_first = () if request.POST else set(last_here(league, roster, last)) - {player.pk for player in others}
    picker = PlayerPicker(request, member, at_first)
    night = WholeNight(request, member, last)
    game = OneLineUp(request, member) if league.is_lol else OneDraw(request, member, roster)
    way = game if "way" in request.POST else night
    if picker.is_done and way.form.is_valid():
        with refusals_on(way.form):
            return redirect(way.play(picker.players))
    # A paste or a guest may bring in someone from outside the roster.
    picker.without = {player.pk for player in others if str(player.pk) not in picker.ticked}
    listed = [player for player in league_players(league) if player.pk not in picker.without]
    context = {
        "picker": picker,
        "rosters": rosters if len(rosters) > 1 or any(not player.is_guest for player in others) else [],
        "roster": roster,
        "tonight": live_or_next(league),
        **night.context(),
        **game.context(listed, here=sum(tile.is_ticked for tile in picker.tiles)),
    }
    return render(request, "squads/play/play.html", context)


@league_view(methods=WRITE, locks=False)
def sizes(request: HttpRequest, member: Membership) -> HttpResponse:
    form, here = SavedDrawForm(request.POST), len(request.POST.getlist("players"))
    return render(request, "squads/draws/plan.html", {"form": form, "here": here, "plan": form.plan(here)})


@league_view()
def moved(request: HttpRequest, member: Membership) -> HttpResponse:
    """Addresses that people have kept of the tick lists for a line-up, a draw and rounds."""
    return redirect(reverse("new-night", args=[member.league.slug], query=request.GET))
