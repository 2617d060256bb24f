from typing import Any

from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.mixins import ListModelMixin
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import BaseView, LeagueView
from rosters.common.api.permissions import WholeAccount, token_of
from rosters.leagues.serializers import LeagueSerializer, NewLeagueSerializer
from rosters.leagues.services import leagues
from rosters.models import League


def leagues_of(view: BaseView) -> QuerySet[League]:
    mine = access.memberships(view.user, token_of(view.request))
    return League.objects.filter(memberships__in=mine).annotate(
        level=F("memberships__level"), member_id=F("memberships__pk")
    )


@extend_schema(tags=["leagues"])
class LeagueList(ListModelMixin, BaseView):
    queryset = League.objects.none()
    serializer_class = LeagueSerializer

    def get_permissions(self) -> list[Any]:
        return [IsAuthenticated() if self.request.method in SAFE_METHODS else WholeAccount()]

    def get_queryset(self) -> QuerySet[League]:
        return leagues_of(self)

    def get(self, request: Request) -> Response:
        """The caller's leagues. A token for one league lists only that one."""
        return self.list(request)

    @extend_schema(request=NewLeagueSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request) -> Response:
        """Create a league, owned by the caller. It is for League of Legends unless `kind` says otherwise."""
        league = leagues.create_league(self.user, **self.read_body(NewLeagueSerializer))
        return Response(self.get_serializer(leagues_of(self).get(pk=league.pk)).data, status.HTTP_201_CREATED)


@extend_schema(tags=["leagues"])
class LeagueDetail(LeagueView):
    serializer_class = LeagueSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The league and its settings."""
        return Response(self.get_serializer(leagues_of(self).get(pk=self.league.pk)).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Change the league's settings."""
        leagues.update_league(self.league, **self.read_body(LeagueSerializer, partial=True))
        return self.get(request, slug)
