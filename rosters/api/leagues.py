from typing import Any

from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.mixins import ListModelMixin
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from rosters import access
from rosters.api.base import BaseView, LeagueView
from rosters.api.permissions import WholeAccount, token_of
from rosters.links import public_url
from rosters.models import League, Membership
from rosters.models.leagues import Queue
from rosters.services import leagues


class NewLeagueSerializer(serializers.ModelSerializer):
    class Meta:
        model = League
        fields = ["name", "kind", "model"]


class LeagueSerializer(serializers.ModelSerializer):
    """A league of kind `lol` has `model`, `queues` and `history_depth`; a `rated` one has the two switches."""

    url = serializers.SerializerMethodField()
    level = serializers.ChoiceField(Membership.Level.choices, read_only=True, help_text="The caller's level.")
    member_id = serializers.IntegerField(read_only=True, help_text="The caller's id among the members.")
    queues = serializers.ListField(
        child=serializers.ChoiceField(Queue.choices), min_length=1, max_length=len(Queue), required=False
    )

    class Meta:
        model = League
        fields = ["slug", "kind", "url", "is_demo", "level", "member_id", *leagues.SETTINGS]
        read_only_fields = ["slug", "kind"]

    def get_url(self, league: League) -> str:
        return public_url(league.get_absolute_url(), self.context["request"])

    def to_representation(self, league: League) -> dict[str, Any]:
        foreign = leagues.foreign_settings(league)
        return {name: value for name, value in super().to_representation(league).items() if name not in foreign}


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
