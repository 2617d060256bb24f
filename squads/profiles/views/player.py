import math
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Avg, Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from riot_sync.models import Profile
from riot_sync.stats import RECENT_GAMES
from rosters.common.access import LOL, league_view
from rosters.common.paging import page_of
from rosters.models import Membership, Player, Role
from rosters.players.services.ratings import with_ratings
from squads.engine.lineups import classic
from squads.profiles.graphs import form_chart, rank_chart
from squads.profiles.matches import load_match
from squads.profiles.queries import MatchFilter, accounts_of, newest_games, profile_games
from squads.profiles.scores import breakdowns, facts_for

CHAMPIONS_SHOWN = 9
MATCHES_A_PAGE = 25
Z_95 = 1.96
AVERAGED = ("kda", "kill_participation", "damage_per_minute", "cs_per_minute", "vision_score")


@league_view()
def player_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    if member.league.is_lol:
        player = get_object_or_404(member.league.players.select_related("profile"), pk=pk)
        template, context = "squads/profiles/player_lol.html", profile_context(player)
    else:
        player = get_object_or_404(with_ratings(member.league.players.all(), member), pk=pk)
        template, context = "squads/profiles/player_rated.html", {}
    return render(request, template, {"player": player, "may_edit": member.may_edit(player), **context})


def profile_context(player: Player) -> dict[str, Any]:
    profile, facts, accounts = Profile.of(player), facts_for(player), accounts_of(player)
    stats = profile.stats
    return {
        "accounts": accounts,
        "ranks_are_read": any(account.ranks_read_at for account in accounts),
        "profile": profile,
        "stats": stats,
        "facts": facts,
        "breakdowns": breakdowns(facts, player.league.model),
        "win_rate": stats.wins / stats.games if stats.games else None,
        "luck": {role: luck_margin(played.games) for role, played in stats.roles.items()},
        "min_games": classic.MIN_GAMES,
        "unscored_share": classic.UNSCORED_SHARE,
        "recent_games": RECENT_GAMES,
        "champions": profile.details.champions[:CHAMPIONS_SHOWN],
        "rank_chart": rank_chart(player),
        "form_chart": form_chart(profile),
        "games": newest_games(profile, accounts),
    }


def luck_margin(games: int) -> float:
    """How far from 50% chance alone takes a win rate over so many games, 19 times in 20."""
    return min(0.5, Z_95 * 0.5 / math.sqrt(games))


@league_view(kind=LOL)
def player_matches(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    player = get_object_or_404(member.league.players.select_related("profile"), pk=pk)
    chosen = MatchFilter(request.GET, profile_games(player))  # type: ignore[no-untyped-call]
    if not chosen.form.is_valid():
        raise ValidationError(f"That link's filter “{next(iter(chosen.errors))}” cannot be read.")
    champions = {each.id: each.name for each in Profile.of(player).details.champions}
    context = {
        "player": player,
        "page": page_of(request, chosen.qs, MATCHES_A_PAGE),
        "chosen": chosen.form.cleaned_data,
        "roles": Role.choices,
        "champions": sorted(champions.items(), key=lambda champion: champion[1]),
        "totals": chosen.qs.aggregate(
            wins=Count("pk", filter=Q(won=True)), **{f"mean_{name}": Avg(name) for name in AVERAGED}
        ),
    }
    return render(request, "squads/profiles/matches.html", context)


@league_view(kind=LOL)
def match_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return render(request, "squads/profiles/match.html", load_match(member.league, pk)._asdict())
