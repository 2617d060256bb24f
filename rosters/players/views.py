from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from rosters.common.access import ADMIN, RATED, WRITE, league_view
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.common.wording import counted
from rosters.models import Membership
from rosters.players.queries import sheet_url
from rosters.players.services.ratings import history_of, retire_ratings, with_ratings


@league_view(ADMIN, kind=RATED)
def rating_history(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    player = get_object_or_404(with_ratings(member.league.players.all(), member), pk=pk)
    page = page_of(request, history_of(player))
    return render(request, "rosters/players/rating_history.html", {"player": player, "page": page})


@league_view(ADMIN, methods=WRITE, kind=RATED)
def retire(request: HttpRequest, member: Membership) -> HttpResponse:
    count = retire_ratings(member.league, request.POST.get("rater") or None)
    messages.success(request, f"Retired {counted(count, 'rating')}.")
    return redirect_back(request, sheet_url(member.league))
