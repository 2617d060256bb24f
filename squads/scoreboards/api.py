from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from squads.models import Scoreboard
from squads.scoreboards import serializers as shapes
from squads.scoreboards import wording
from squads.scoreboards.services import settling
from squads.scoreboards.services.adding import Outcome, add_games, read_games
from squads.scoreboards.services.naming import name_seats


class ScoreboardsView(LeagueView):
    kind = access.LOL
    write_level = access.MEMBER
    serializer_class = shapes.ScoreboardSerializer
    filter_backends = []

    def scoreboards(self) -> QuerySet[Scoreboard]:
        return self.league.scoreboards.select_related("result").prefetch_related("lines")

    def scoreboard(self) -> Scoreboard:
        return get_object_or_404(self.scoreboards(), pk=self.kwargs["pk"])

    def reply(self) -> Response:
        return Response(self.get_serializer(self.scoreboard()).data)


class ScoreboardList(ScoreboardsView):
    parser_classes = [MultiPartParser]
    locks = False

    @extend_schema(summary="List scoreboards, the last added first", responses=shapes.ScoreboardSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        page = self.paginate_queryset(self.scoreboards())
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(
        summary="Add games from replays or JSON",
        description="The status is 200 if every game was already here, and 400 if none could be read.",
        request=shapes.ScoreboardUploadSerializer,
        responses=dict.fromkeys((200, 201), shapes.UploadedScoreboardSerializer),
    )
    def post(self, request: Request, slug: str) -> Response:
        body = self.read_body(shapes.ScoreboardUploadSerializer)
        readings = read_games((file.name, file) for file in body.pop("file"))
        with access.locked(self.member):
            receipts = add_games(self.member, readings, **body)
            first = next((receipt.scoreboard for receipt in receipts if receipt.scoreboard), None)
            if first is None:
                raise ValidationError({"file": wording.refusals(receipts)})
            reply = self.get_serializer(self.scoreboards().get(pk=first.pk)).data
        is_new = any(receipt.outcome is Outcome.ADDED for receipt in receipts)
        games = shapes.ScoreboardReceiptSerializer(receipts, many=True).data
        return Response({**reply, "games": games}, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


class ScoreboardDetail(ScoreboardsView):
    @extend_schema(summary="Read a scoreboard")
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return self.reply()

    @extend_schema(summary="Remove a scoreboard, and keep its result")
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        settling.discard(self.member, self.scoreboard())
        return Response(status=status.HTTP_204_NO_CONTENT)


class ScoreboardSeats(ScoreboardsView):
    @extend_schema(summary="Say whose the unknown seats are", request=shapes.SeatAnswersSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        name_seats(self.member, self.scoreboard(), self.read_body(shapes.SeatAnswersSerializer)["seats"])
        return self.reply()


class ScoreboardRuling(ScoreboardsView):
    @extend_schema(summary="Decide between a scoreboard and the result it contradicts", request=shapes.RulingSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        settling.settle(self.member, self.scoreboard(), **self.read_body(shapes.RulingSerializer))
        return self.reply()
