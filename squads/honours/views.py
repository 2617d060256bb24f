"""A game's page, the honours, and the table that anyone may read."""

from contextlib import nullcontext

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rosters.common.access import ADMIN, LOL, RATED, READ_WRITE, WRITE, league_view, locked
from rosters.common.forms import cleaned, refusals_on
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.honours import services
from squads.honours.boards import league_honours
from squads.honours.forms import StoryForm, VoteForm
from squads.honours.game import GameStory
from squads.honours.totals import MIN_GAMES_FOR_AN_AVERAGE
from squads.models import PublicTable
from squads.results.services.notes import annotate
from squads.results.standings import games_of, table_of
from squads.results.strengths import sees_strengths
from squads.results.views.base import chosen_season


@league_view(methods=READ_WRITE, locks=False)
def game_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """A refused form is shown again with strengths, which are not worked out under the lock."""
    with locked(member) if request.method == "POST" else nullcontext():
        result = get_object_or_404(member.league.results.with_players().prefetch_related("tallies"), pk=pk)
        form = StoryForm(request.POST if request.method == "POST" else None, member.league, result)
        if form.is_valid():
            with refusals_on(form):
                annotate(member, result, **form.story())
                return redirect(result)
    context = {"result": result, "story": GameStory(member, result), "form": form}
    return render(request, "squads/honours/game.html", {**context, "sees_strengths": sees_strengths(member)})


@league_view(methods=WRITE)
def vote(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    result = get_object_or_404(member.league.results, pk=pk)
    services.vote(member, result, cleaned(VoteForm(request.POST, member.league))["player"])
    return redirect(f"{result.get_absolute_url()}#best-player")


@league_view()
def honours_page(request: HttpRequest, member: Membership) -> HttpResponse:
    seasons, season = chosen_season(request, member.league)
    context = {
        "seasons": seasons,
        "season": season,
        "honours": league_honours(member.league, season),
        "min_games": MIN_GAMES_FOR_AN_AVERAGE,
        "sees_strengths": sees_strengths(member),
    }
    return render(request, "squads/honours/honours.html", context)


@league_view(methods=WRITE, kind=LOL)
def set_consent(request: HttpRequest, member: Membership) -> HttpResponse:
    services.set_consent(member, is_given := request.POST.get("shares") == "yes")
    news = "may now be shared on Discord and in pictures" if is_given else "now stay behind the league’s login"
    messages.success(request, f"Your figures {news}.")
    return redirect_back(request, member.league.get_absolute_url())


@league_view(ADMIN, methods=WRITE, kind=RATED)
def publish_table(request: HttpRequest, member: Membership) -> HttpResponse:
    services.publish_table(member.league, request.POST.get("seen", ""))
    return redirect(f"{reverse('standings', args=[member.league.slug])}#public-table")


@league_view(ADMIN, methods=WRITE, kind=RATED)
def unpublish_table(request: HttpRequest, member: Membership) -> HttpResponse:
    services.unpublish_table(member.league, request.POST.get("seen", ""))
    messages.success(request, "The public link no longer works.")
    return redirect("standings", member.league.slug)


@login_not_required
@require_safe
def public_table(request: HttpRequest, token: str) -> HttpResponse:
    """Names, wins and losses only."""
    league = get_object_or_404(PublicTable.objects.select_related("league"), token=token, league__kind=RATED).league
    seasons, season = chosen_season(request, league)
    rows = table_of(league, games_of(league, season))
    context = {"name": league.name, "seasons": seasons, "season": season, "page": page_of(request, rows)}
    return render(request, "squads/honours/public_table.html", context)
