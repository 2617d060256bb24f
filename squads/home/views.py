from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rosters.common.access import league_view, memberships
from rosters.common.caching import league_players, own_player
from rosters.models import Membership
from squads.draws.views import quick
from squads.home.news import league_news, own_news
from squads.home.waiting import waiting_for

LAST_LEAGUE = "last_league"
REMEMBERED_FOR = timedelta(days=365)
NEWS_SHOWN = 6
TABLE_QUERY = {"sort", "q", "page"}


@login_not_required
@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    """A member's league, and the quick draw for everyone else."""
    mine = memberships(request.user) if request.user.is_authenticated else ()
    leagues = {str(member.league_id): member.league for member in mine}
    if not leagues:
        return quick.home(request)
    return redirect(leagues.get(request.COOKIES.get(LAST_LEAGUE, "")) or [*leagues.values()][-1])


@league_view()
def league_home(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    if TABLE_QUERY & request.GET.keys():  # Links to the table of players, which had this address.
        return redirect(reverse("player-table", args=[league.slug], query=request.GET))
    player, news = own_player(member), league_news(league)
    context = {
        "has_players": bool(league_players(league)),
        "you": player and own_news(league, player),
        "waiting": waiting_for(league) if member.is_admin else [],
        "news": news[:NEWS_SHOWN],
        "more_news": len(news[NEWS_SHOWN:]),
    }
    response = render(request, "squads/home/home.html", context)
    response.set_cookie(
        LAST_LEAGUE,
        str(league.pk),
        REMEMBERED_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
