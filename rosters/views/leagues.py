from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from rosters import access
from rosters.access import ADMIN, READ_WRITE, UserRequest, league_view
from rosters.compiled import compiled
from rosters.forms.leagues import LeagueSettingsForm, NewLeagueForm
from rosters.models import Membership
from rosters.services import leagues
from rosters.services.members import with_players
from rosters.views.paging import page_of

LEAGUES_A_PAGE = 30


@require_safe
def my_leagues(request: UserRequest) -> HttpResponse:
    context = {
        "page": page_of(request, _memberships(request.user.pk), LEAGUES_A_PAGE),
        "may_create": access.may_create_leagues(request.user),
    }
    return render(request, "rosters/leagues/list.html", context)


@compiled
def _memberships(user_id: int) -> QuerySet[Membership]:
    mine = Membership.objects.filter(user=user_id).select_related("league", "claim")
    return with_players(mine).order_by("league__name", "pk")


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
        leagues.update_league(member.league, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("league-settings", member.league.slug)
    return render(request, "rosters/leagues/settings.html", {"form": form})
