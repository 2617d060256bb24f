"""REST for seasons and for what is derived from the results."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common.api.base import LeagueView
from squads.models import Season
from squads.results.calibration import odds_check
from squads.results.serializers import standings as shapes
from squads.results.services.seasons import delete_season, start_season, update_season
from squads.results.standings import player_results, standings


class SeasonsView(LeagueView):
    serializer_class = shapes.SeasonSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[Season]:
        return self.league.seasons.all()


class SeasonList(SeasonsView):
    @extend_schema(summary="List seasons, latest first", responses=shapes.SeasonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        page = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(summary="Start a season", responses={201: shapes.SeasonSerializer})
    def post(self, request: Request, slug: str) -> Response:
        season = start_season(self.league, **self.read_body(shapes.SeasonSerializer))
        return Response(self.get_serializer(season).data, status.HTTP_201_CREATED)


class SeasonDetail(SeasonsView):
    @extend_schema(summary="Rename or move a season")
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        season = update_season(self.get_object(), **self.read_body(shapes.SeasonSerializer, partial=True))
        return Response(self.get_serializer(season).data)

    @extend_schema(summary="Delete a season; its games stay")
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        delete_season(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class Standings(LeagueView):
    filter_backends = []

    @extend_schema(
        summary="The standings of a season, or of all time",
        parameters=[shapes.StandingsFilterSerializer],
        responses=shapes.StandingSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        query = shapes.StandingsFilterSerializer(data=request.query_params, context=self.get_serializer_context())
        query.is_valid(raise_exception=True)
        page = self.paginate_queryset(standings(self.member, query.validated_data.get("season")))
        return self.get_paginated_response(shapes.StandingSerializer(page, many=True).data)


class PlayerRecordView(LeagueView):
    @extend_schema(summary="A player's record, strength, partners and rivals", responses=shapes.PlayerRecordSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        player = get_object_or_404(self.league.players, pk=pk)
        return Response(shapes.PlayerRecordSerializer(player_results(self.member, player)).data)


class Calibration(LeagueView):
    @extend_schema(summary="How well the odds matched the results", responses=shapes.OddsCheckSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.OddsCheckSerializer(odds_check(self.member)).data)
