from typing import Any

import msgspec
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from riot_sync.history import rank_history
from riot_sync.models import Participation, Profile
from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.common.ranks import rank_label
from rosters.models import Player
from squads.engine.lineups import classic
from squads.profiles.queries import MatchFilter, profile_games
from squads.profiles.scores import breakdowns, facts_for
from squads.profiles.serializers.profiles import (
    PlayedMatchSerializer,
    ProfileSerializer,
)


def profile_data(player: Player) -> dict[str, Any]:
    profile, facts = Profile.of(player), facts_for(player)
    return {
        "main_role": facts.main_role,
        "form": facts.form,
        "games": facts.games,
        "is_provisional": profile.is_provisional,
        "roles": {
            role: {
                **msgspec.structs.asdict(stats),
                "classic_score": (score := classic.score(facts, role)) and score.value,
            }
            for role, stats in profile.stats.roles.items()
        },
        "rank": {
            "points": facts.rank,
            "name": rank_label(facts.rank),
            "origin": facts.rank_source,
            "solo": profile.solo_label or None,
            "flex": profile.flex_label or None,
        },
        "scores": breakdowns(facts, player.league.model),
        "champions": profile.details.champions,
        "changes": profile.changes,
        "rank_history": [{"at": at, "value": points} for at, points in rank_history(player)],
        "form_history": [{"at": point.played_at, "value": point.win_rate} for point in profile.details.form_history],
    }


class PlayerProfile(LeagueView):
    kind = access.LOL
    serializer_class = ProfileSerializer

    @extend_schema(summary="Read a player's stats, ranks and scores")
    def get(self, request: Request, slug: str, pk: int) -> Response:
        player = get_object_or_404(self.league.players.select_related("profile"), pk=pk)
        return Response(self.get_serializer(profile_data(player)).data)


@extend_schema_view(get=extend_schema(summary="List the games that count for a player, newest first"))
class PlayerMatches(LeagueView, generics.ListAPIView):
    kind = access.LOL
    queryset = Participation.objects.none()
    serializer_class = PlayedMatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Participation]:
        player = get_object_or_404(self.league.players.select_related("profile"), pk=self.kwargs["pk"])
        return profile_games(player).select_related("match").defer("match__packed_seats")
