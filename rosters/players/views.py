from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from rosters.common.access import ADMIN, RATED, READ_WRITE, league_view
from rosters.common.paging import page_of
from rosters.models import Membership
from rosters.players.forms.choosing import PlayersForm
from rosters.players.forms.ratings import RatingSheet
from rosters.players.queries import chosen_roster
from rosters.players.services.ratings import STALE_AFTER, rate_players, with_ratings

SELECTIONS = {"stale": {"is_stale": True}, "unrated": {"own_rating__isnull": True}}


@league_view(ADMIN, methods=READ_WRITE, kind=RATED)
def rate(request: HttpRequest, member: Membership) -> HttpResponse:
    rosters, roster = chosen_roster(request, member)
    players = with_ratings((roster or member.league).players.all(), member)
    page = page_of(request, players.filter(**SELECTIONS.get(request.GET.get("only", ""), {})))
    if request.method == "POST":
        # The form names its rows, since the page may hold other players by now.
        rated = PlayersForm(with_ratings(member.league.players.all(), member), request.POST).ticked()
        sheet = RatingSheet(rated, request.POST)
        if (changes := sheet.changes()) is not None:
            rate_players(member, changes)
            messages.success(request, f"Saved {len(changes)} rating{pluralize(len(changes))}.")
            return redirect(request.get_full_path())
        messages.error(request, "Nothing is saved yet: see the marked ratings.")
    else:
        sheet = RatingSheet(page, request.POST)
    context = {
        "sheet": sheet,
        "page": page,
        "rosters": rosters,
        "roster": roster,
        "stale": players.filter(**SELECTIONS["stale"]).count(),
        "stale_days": STALE_AFTER.days,
    }
    return render(request, "rosters/players/rate.html", context)


@league_view(ADMIN, kind=RATED)
def rating_history(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    player = get_object_or_404(with_ratings(member.league.players.all(), member), pk=pk)
    page = page_of(request, player.ratings.select_related("rater"))
    return render(request, "rosters/players/rating_history.html", {"player": player, "page": page})
