"""A league's saved draws. Any member may draw."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from squads.common.timing import server_timing
from squads.draws.api.quick import CSV
from squads.draws.queries import history, load_draw, load_revision
from squads.draws.revisions import download_for, summary_for
from squads.draws.serializers.replies import DrawSheetSerializer, ListedDrawSerializer, SavedDrawSerializer
from squads.draws.serializers.requests import (
    DrawMoveSerializer,
    NewSavedDrawSerializer,
    SeenDrawSerializer,
    TeamNamesSerializer,
)
from squads.draws.services import saved
from squads.draws.splits import Move
from squads.models import Revision, TeamSheet
from squads.results.learning import learn
from squads.sheets.replies import sheet_reply

REVISION = OpenApiParameter("revision", int, description="An earlier revision's number.")


def draw_reply(view: LeagueView, revision: Revision) -> dict[str, Any]:
    sheet = DrawSheetSerializer(revision.sheet, context=view.get_serializer_context()).data
    return sheet_reply(revision, {**sheet, **summary_for(view.member, revision)}, view.request)


class SavedDrawsBase(LeagueView):
    write_level = access.MEMBER
    locks = False  # The services search first, and then lock.

    def asked_revision(self, pk: int) -> Revision:
        return load_revision(load_draw(self.league, pk), self.request.query_params.get("revision"))


class DrawsView(ListModelMixin, SavedDrawsBase):
    before_lock = staticmethod(learn)
    serializer_class = ListedDrawSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[TeamSheet]:
        return history(self.league)

    @extend_schema(summary="The league's draws, newest first")
    def get(self, request: Request, slug: str) -> Response:
        return self.list(request)

    @extend_schema(
        summary="Draw teams and keep them", request=NewSavedDrawSerializer, responses={201: SavedDrawSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        revision, solve_seconds = saved.make_draw(self.member, **self.read_body(NewSavedDrawSerializer))
        return Response(draw_reply(self, revision), status.HTTP_201_CREATED, headers=server_timing(solve_seconds))


class DrawView(SavedDrawsBase):
    locks = True

    @extend_schema(summary="A saved draw", parameters=[REVISION], responses=SavedDrawSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(draw_reply(self, self.asked_revision(pk)))

    @extend_schema(summary="Rename the teams", request=TeamNamesSerializer, responses=SavedDrawSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        sheet, body = load_draw(self.league, pk), self.read_body(TeamNamesSerializer)
        revision = saved.rename_teams(self.member, sheet, body["team_names"], seen=body.get("revision"))
        return Response(draw_reply(self, revision))


class RerollView(SavedDrawsBase):
    before_lock = staticmethod(learn)

    @extend_schema(summary="Draw the same people again", request=SeenDrawSerializer, responses=SavedDrawSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        sheet, body = load_draw(self.league, pk), self.read_body(SeenDrawSerializer)
        revision, solve_seconds = saved.reroll(self.member, sheet, seen=body.get("revision"))
        return Response(draw_reply(self, revision), headers=server_timing(solve_seconds))


class MoveView(SavedDrawsBase):
    before_lock = staticmethod(learn)

    @extend_schema(summary="Move or swap players by hand", request=DrawMoveSerializer, responses=SavedDrawSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        sheet, body = load_draw(self.league, pk), self.read_body(DrawMoveSerializer)
        move = Move(body["player"], body.get("swap_with"), body.get("team"))
        return Response(draw_reply(self, saved.move_player(self.member, sheet, move, seen=body.get("revision"))))


class CsvView(SavedDrawsBase):
    @extend_schema(
        summary="A saved draw as CSV",
        parameters=[REVISION, OpenApiParameter("ratings", bool, description="Include them, if you may see them.")],
        responses=CSV,
    )
    def get(self, request: Request, slug: str, pk: int) -> HttpResponse:
        is_wanted = request.query_params.get("ratings") in serializers.BooleanField.TRUE_VALUES
        return download_for(self.member, self.asked_revision(pk), ratings=is_wanted)
