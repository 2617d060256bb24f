from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from rosters.common import access
from rosters.common.access import ADMIN, READ_WRITE, UserRequest, league_view
from rosters.common.paging import page_of
from rosters.leagues.forms.leagues import LeagueSettingsForm, NewLeagueForm
from rosters.leagues.services import leagues
from rosters.leagues.services.members import with_players
from rosters.models import Membership

LEAGUES_A_PAGE = 30


@require_safe
def my_leagues(request: UserRequest) -> HttpResponse:
    mine = with_players(request.user.memberships.select_related("league", "claim")).order_by("league__name", "pk")
    context = {
        "page": page_of(request, mine, LEAGUES_A_PAGE),
        "may_create": access.may_create_leagues(request.user),
    }
    return render(request, "rosters/leagues/list.html", context)


@require_http_methods(READ_WRITE)
def new_league(request: UserRequest) -> HttpResponse:
    leagues.require_may_create(request.user)
    form = NewLeagueForm(request.POST or None)
    if form.is_valid():
        return redirect(leagues.create_league(request.user, **form.cleaned_data))
    return render(request, "rosters/leagues/new.html", {"form": form})


@league_view(ADMIN, methods=READ_WRITE)
def league_settings(request: HttpRequest, member: Membership) -> HttpResponse:
    form = LeagueSettingsForm(member.league, request.POST or None)
    if form.is_valid():
        leagues.update_league(member.league, **form.changes)
        messages.success(request, "Saved.")
        return redirect("league-settings", member.league.slug)
    return render(request, "rosters/leagues/settings.html", {"form": form})
