"""REST for the results themselves."""

from typing import Any

from django.db.models import Q, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.common.api.parsers import JSONParser
from rosters.common.forms import cleaned
from rosters.files import MAX_RESULTS_BYTES
from squads.models import Result, TeamSheet
from squads.results.exporting import download_results
from squads.results.queries import GameFilter, load_results
from squads.results.serializers import games as shapes
from squads.results.services import recording
from squads.results.services.importing import import_results
from squads.results.services.notes import annotate

FILTERS = [
    OpenApiParameter("ids", str, description="Only these results, with commas between their ids."),
    OpenApiParameter("season", int, description="Only this season's games; 0 for those before the first."),
    OpenApiParameter("since", str, description="Only games played at or after this ISO 8601 date or time."),
    OpenApiParameter("player", int, description="Only this player's games, without voided ones."),
    OpenApiParameter("with", int, description="With `player`: only where this player was a team-mate."),
    OpenApiParameter("against", int, description="With `player`: only where this player was an opponent."),
]


class ResultsView(LeagueView):
    write_level = access.MEMBER
    serializer_class = shapes.ResultSerializer
    filter_backends = []

    def result(self) -> Result:
        return get_object_or_404(self.league.results.with_players(), pk=self.kwargs["pk"])

    def reply(self, result: Result, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(load_results(self.league, [result.pk])[0]).data, code)


class ResultList(ResultsView):
    @extend_schema(summary="List games, newest first", parameters=FILTERS, responses=shapes.ResultSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        games = GameFilter(request.query_params, self.league)
        cleaned(games)
        results = load_results(self.league, self.paginate_queryset(games.result_ids()) or [])
        prefetch_related_objects(results, "tallies")
        return self.get_paginated_response(self.get_serializer(results, many=True).data)

    @extend_schema(summary="Enter a game", request=shapes.GameSerializer, responses={201: shapes.ResultSerializer})
    def post(self, request: Request, slug: str) -> Response:
        game = self.read_body(shapes.GameSerializer)
        note, points = game.pop("note", None), game.pop("points", None)
        result = recording.record_game(self.member, **game)
        annotate(self.member, result, note, points)
        return self.reply(result, status.HTTP_201_CREATED)


class ResultDetail(ResultsView):
    @extend_schema(summary="Read a game")
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(self.get_serializer(self.result()).data)

    @extend_schema(summary="Correct a game, or give its note and scorers", request=shapes.GameSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        result, changes = self.result(), self.read_body(shapes.GameSerializer, partial=True)
        note, points = changes.pop("note", None), changes.pop("points", None)
        result = recording.correct(self.member, result, **changes)
        annotate(self.member, result, note, points)
        return self.reply(result)


class VoidResult(ResultsView):
    @extend_schema(summary="Stop counting a game", request=shapes.SeenSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        return self.reply(recording.void(self.member, self.result(), **self.read_body(shapes.SeenSerializer)))


class RestoreResult(ResultsView):
    @extend_schema(summary="Count a voided game again", request=shapes.SeenSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        return self.reply(recording.restore(self.member, self.result(), **self.read_body(shapes.SeenSerializer)))


class SheetResult(ResultsView):
    sheet_kind: str
    body: type[shapes.LineupResultSerializer]

    def sheet(self) -> TeamSheet:
        """A night can go from line-ups to draws and back, so either call takes any of its games."""
        sheets = self.league.sheets.filter(Q(kind=self.sheet_kind) | Q(rounds__isnull=False))
        return get_object_or_404(sheets, pk=self.kwargs["pk"])

    def put(self, request: Request, slug: str, pk: int) -> Response:
        sheet = self.sheet()
        body = self.read_body(self.body)
        number = body.pop("revision", None)
        revision = get_object_or_404(sheet.revisions, number=number) if number else sheet.latest
        return self.reply(recording.record_on_sheet(self.member, revision, **body))

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        recording.void_last_on_sheet(self.member, self.sheet())
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(
    put=extend_schema(summary="Record or correct a line-up's result", request=shapes.LineupResultSerializer),
    delete=extend_schema(summary="Void a line-up's result"),
)
class LineupResult(SheetResult):
    sheet_kind = TeamSheet.Kind.LINEUP
    body = shapes.LineupResultSerializer


@extend_schema_view(
    put=extend_schema(summary="Record or correct a game of a draw's teams", request=shapes.DrawResultSerializer),
    delete=extend_schema(summary="Void a draw's latest result"),
)
class DrawResult(SheetResult):
    sheet_kind = TeamSheet.Kind.DRAW
    body = shapes.DrawResultSerializer


class ResultLog(ResultsView):
    @extend_schema(
        summary="List who changed which result, newest first",
        parameters=[shapes.LogFilterSerializer],
        responses=shapes.ResultChangeSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        query = shapes.LogFilterSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        changes: Any = self.league.result_changes.filter(**query.validated_data).select_related("user")
        page = self.paginate_queryset(changes)
        return self.get_paginated_response(shapes.ResultChangeSerializer(page, many=True).data)


class ResultsImport(LeagueView):
    parser_classes = [JSONParser, MultiPartParser]
    locks = False

    @extend_schema(
        summary="Import a results file", request=shapes.ResultsFileSerializer, responses=shapes.ImportSummarySerializer
    )
    def post(self, request: Request, slug: str) -> Response:
        body = self.read_body(shapes.ResultsFileSerializer)
        source = body.pop("file").read(MAX_RESULTS_BYTES + 1) if "file" in body else body.pop("text")
        return Response(shapes.ImportSummarySerializer(import_results(self.member, source, **body)).data)


class ResultsExport(LeagueView):
    @extend_schema(summary="Download the standing results as CSV", responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str) -> HttpResponse:
        return download_results(self.league)
