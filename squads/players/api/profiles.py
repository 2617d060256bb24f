from typing import Any

import msgspec
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from riot_sync.history import rank_history
from riot_sync.models import Participation, Profile
from rosters import access
from rosters.api.base import LeagueView
from rosters.models import Player, Role
from rosters.ranks import rank_label
from squads.engine.lineups import classic
from squads.players.queries import MatchFilter, profile_games
from squads.players.scores import breakdowns, facts_for


class RoleStatsSerializer(serializers.Serializer):
    games = serializers.IntegerField()
    win_rate = serializers.FloatField()
    kda = serializers.FloatField()
    kill_participation = serializers.FloatField()
    damage_per_minute = serializers.FloatField()
    cs_per_minute = serializers.FloatField()
    vision_score = serializers.FloatField()
    champion_pool = serializers.IntegerField()
    classic_score = serializers.FloatField(allow_null=True, help_text="Null under three games.")


class ScoreTermSerializer(serializers.Serializer):
    name = serializers.CharField(source="label")
    value = serializers.FloatField()
    weight = serializers.FloatField()
    contribution = serializers.FloatField()


class RoleScoreSerializer(serializers.Serializer):
    role = serializers.ChoiceField(Role.choices)
    score = serializers.FloatField()
    kind = serializers.CharField(help_text="main, off-role, offered, autofill or guess")
    uncertainty = serializers.FloatField(help_text="One standard deviation. Classic has none.")
    parts = ScoreTermSerializer(many=True)


class ModelScoresSerializer(serializers.Serializer):
    model = serializers.CharField()
    score = serializers.FloatField()
    uncertainty = serializers.FloatField()
    roles = RoleScoreSerializer(many=True)


class ProfileRankSerializer(serializers.Serializer):
    points = serializers.FloatField(help_text="The rank that scores use, at 400 a tier from Iron IV.")
    name = serializers.CharField()
    origin = serializers.CharField(help_text="entered, solo or flex; or a guess: league or middle")
    solo = serializers.CharField(allow_null=True)
    flex = serializers.CharField(allow_null=True)


class ChampionStatsSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(Role.choices)
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    kda = serializers.FloatField()


class DatedValueSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    value = serializers.FloatField()


class ProfileChangesSerializer(serializers.Serializer):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    rank_before = serializers.IntegerField(allow_null=True)
    rank_after = serializers.IntegerField(allow_null=True)


class ProfileSerializer(serializers.Serializer):
    main_role = serializers.ChoiceField(Role.choices, allow_null=True)
    form = serializers.FloatField(help_text="The win rate of the last 20 counted games minus that of all.")
    games = serializers.IntegerField()
    is_provisional = serializers.BooleanField(help_text="A first import is still under way.")
    roles = serializers.DictField(child=RoleStatsSerializer(), help_text="By role, for the roles with a game.")
    rank = ProfileRankSerializer()
    scores = ModelScoresSerializer(many=True, help_text="The league's model comes first.")
    champions = ChampionStatsSerializer(many=True)
    changes = ProfileChangesSerializer(help_text="What the last sync brought.")
    rank_history = DatedValueSerializer(many=True)
    form_history = DatedValueSerializer(many=True)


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


class PlayedMatchSerializer(serializers.ModelSerializer):
    match = serializers.CharField(source="match.code", help_text="Riot's match id.")

    class Meta:
        model = Participation
        fields = [
            *("match", "played_at", "queue", "seconds", "role", "won", "champion_id", "champion_name"),
            *("kills", "deaths", "assists", "kda", "kill_participation", "damage_per_minute", "cs_per_minute"),
            "vision_score",
        ]


@extend_schema_view(get=extend_schema(summary="List the games that count for a player, newest first"))
class PlayerMatches(LeagueView, generics.ListAPIView):
    kind = access.LOL
    queryset = Participation.objects.none()
    serializer_class = PlayedMatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Participation]:
        player = get_object_or_404(self.league.players.select_related("profile"), pk=self.kwargs["pk"])
        return profile_games(player).select_related("match").defer("match__packed_seats")
