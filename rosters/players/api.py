from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.models import Player, Rating
from rosters.players.serializers import (
    GivenRatingsSerializer,
    MeanRatingSerializer,
    PastRatingSerializer,
    RaterSerializer,
    RetiredSerializer,
    RetirementSerializer,
)
from rosters.players.services.ratings import history_of, rate_players, raters_of, retire_ratings, with_ratings


@extend_schema_view(get=extend_schema(summary="List the ratings; where the league hides them, a member's own"))
class RatingList(LeagueView, generics.ListAPIView):
    kind = access.RATED
    queryset = Player.objects.none()
    serializer_class = MeanRatingSerializer

    def get_queryset(self) -> QuerySet[Player]:
        players = self.league.players.all()
        return with_ratings(players if self.member.sees_ratings else players.filter(user=self.user), self.member)

    @extend_schema(summary="Give your ratings of some players", request=GivenRatingsSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        rate_players(self.member, self.read_body(GivenRatingsSerializer)["ratings"])
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(get=extend_schema(summary="List every rating that a player was given, newest first"))
class RatingHistory(LeagueView, generics.ListAPIView):
    kind = access.RATED
    read_level = access.ADMIN
    queryset = Rating.objects.none()
    serializer_class = PastRatingSerializer

    def get_queryset(self) -> QuerySet[Rating]:
        return history_of(get_object_or_404(self.league.players, pk=self.kwargs["pk"]))


class RaterList(LeagueView):
    kind = access.RATED
    read_level = access.ADMIN
    queryset = Rating.objects.none()
    serializer_class = RaterSerializer

    @extend_schema(summary="List the organisers whose ratings count", responses=RaterSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        page = self.paginate_queryset(raters_of(self.league))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class RatingsRetirement(LeagueView):
    kind = access.RATED
    serializer_class = RetiredSerializer

    @extend_schema(summary="Stop counting a former admin's ratings", request=RetirementSerializer)
    def post(self, request: Request, slug: str) -> Response:
        return Response({"retired": retire_ratings(self.league, self.read_body(RetirementSerializer)["rater"])})
