from time import perf_counter

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common.access import LOL, MEMBER
from rosters.common.api.base import BaseView, LeagueView
from rosters.players.services.guests import welcome_guest
from squads.common.timing import server_timing
from squads.engine.lineups import classic
from squads.engine.lineups.lobby import Lobby
from squads.engine.lineups.search import best_lineups
from squads.lineups import services
from squads.lineups.planning import Wishes
from squads.lineups.serializers.replies import LineUpSerializer, SavedLineUpSerializer, saved_reply, searched_reply
from squads.lineups.serializers.requests import (
    GuestSerializer,
    LineUpSummarySerializer,
    LobbyChatSerializer,
    NewLineUpSerializer,
    ReseatSerializer,
    ScoredLobbySerializer,
)
from squads.models import Revision, TeamSheet
from squads.results.learning import learn
from squads.sheets.picker.pasting import read_paste
from squads.sheets.services import with_latest


class ScoredLineUpView(BaseView):
    permission_classes = [AllowAny]

    @extend_schema(request=ScoredLobbySerializer, responses=LineUpSerializer)
    def post(self, request: Request) -> Response:
        """The best line-up by the Classic objective, from scores that you give. Stores nothing."""
        body = self.read_body(ScoredLobbySerializer)
        players = body["players"]
        began = perf_counter()
        lobby = Lobby(
            [classic.candidate_from_scores(each["name"], each["main_role"], each["scores"]) for each in players],
            locks={each["name"]: each["lock"] for each in players if "lock" in each},
            together=body["together"],
            apart=body["apart"],
            alternatives=0,
        )
        search = best_lineups(lobby, classic.MODEL)
        timing = server_timing(perf_counter() - began)
        return Response(searched_reply(search), headers=timing)


class LineUpsBase(LeagueView):
    kind = LOL
    write_level = MEMBER
    queryset = TeamSheet.objects.none()

    def get_queryset(self) -> QuerySet[TeamSheet]:
        return self.league.sheets.filter(kind=TeamSheet.Kind.LINEUP)

    def reply(self, revision: Revision, code: int = status.HTTP_200_OK, headers: dict | None = None) -> Response:
        return Response(saved_reply(revision, self.member.player, self.request), code, headers=headers)


class LineUpsView(LineUpsBase):
    locks = False
    before_lock = staticmethod(learn)

    @extend_schema(responses=LineUpSummarySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The league's line-ups, newest first."""
        page = with_latest(self.paginate_queryset(self.get_queryset()) or [])
        return self.get_paginated_response(LineUpSummarySerializer(page, many=True).data)

    @extend_schema(request=NewLineUpSerializer, responses={201: SavedLineUpSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make and save the best line-up of these players, with its report."""
        body = self.read_body(NewLineUpSerializer)
        revision, seconds = services.make_lineup(self.member, body["players"], Wishes(body.get("model"), body["locks"]))
        return self.reply(revision, status.HTTP_201_CREATED, server_timing(seconds))


class LineUpView(LineUpsBase):
    @extend_schema(responses=SavedLineUpSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """A line-up's latest revision."""
        return self.reply(self.get_object().latest)


class RevisionsView(LineUpsBase):
    before_lock = staticmethod(learn)

    @extend_schema(request=ReseatSerializer, responses={201: SavedLineUpSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Set the teams by hand, or take an alternative by giving its seats. The link stays the same."""
        sheet, body = self.get_object(), self.read_body(ReseatSerializer)
        revision = services.reseat(self.member, sheet, body.get("revision"), body["seats"])
        return self.reply(revision, status.HTTP_201_CREATED)


class RevisionView(LineUpsBase):
    @extend_schema(responses=SavedLineUpSerializer)
    def get(self, request: Request, slug: str, pk: int, number: int) -> Response:
        """One revision of a line-up, as it was published."""
        return self.reply(get_object_or_404(self.get_object().revisions, number=number))


class LobbyChatView(LineUpsBase):
    serializer_class = LobbyChatSerializer
    locks = False

    def post(self, request: Request, slug: str) -> Response:
        """Find the league's players in lobby chat, a list or an op.gg link. Stores nothing."""
        paste = read_paste(self.league, self.read_body(LobbyChatSerializer)["text"])
        ids = [player.pk for player in paste.players]
        return Response({"players": ids, "unknown": paste.strangers, "notes": paste.notes})


class GuestsView(LineUpsBase):
    @extend_schema(request=GuestSerializer, responses={201: GuestSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a guest, as any member may. One who has been here before keeps their history."""
        guest = welcome_guest(self.member, **self.read_body(GuestSerializer))
        return Response(GuestSerializer(guest).data, status.HTTP_201_CREATED)
