from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.common.links import public_url
from squads.honours import serializers as shapes
from squads.honours import services
from squads.honours.boards import league_honours, player_honours
from squads.honours.game import GameStory
from squads.models import Result
from squads.results.serializers.standings import StandingsFilterSerializer


class GameView(LeagueView):
    def result(self) -> Result:
        return get_object_or_404(self.league.results.with_players(), pk=self.kwargs["pk"])


class GameHonours(GameView):
    @extend_schema(summary="A game's best players and changes in strength", responses=shapes.GameHonoursSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(shapes.GameHonoursSerializer(GameStory(self.member, self.result())).data)


class OwnVote(GameView):
    write_level = access.MEMBER
    serializer_class = shapes.VoteSerializer

    @extend_schema(summary="Read your vote for a game's best player")
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response({"player": GameStory(self.member, self.result()).own_vote})

    @extend_schema(summary="Cast, change or take back your vote")
    def put(self, request: Request, slug: str, pk: int) -> Response:
        services.vote(self.member, self.result(), **self.read_body(shapes.VoteSerializer))
        return self.get(request, slug, pk)


class LeagueHonoursView(LeagueView):
    @extend_schema(
        summary="The leaders and records of a season, or of all time",
        parameters=[StandingsFilterSerializer],
        responses=shapes.LeagueHonoursSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        query = StandingsFilterSerializer(data=request.query_params, context=self.get_serializer_context())
        query.is_valid(raise_exception=True)
        honours = league_honours(self.league, query.validated_data.get("season"))
        return Response(shapes.LeagueHonoursSerializer(honours, context=self.get_serializer_context()).data)


class PlayerHonoursView(LeagueView):
    @extend_schema(summary="A player's honours, champions and lane rivals", responses=shapes.PlayerHonoursSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        player = get_object_or_404(self.league.players, pk=pk)
        honours = player_honours(self.league, player)
        return Response(shapes.PlayerHonoursSerializer(honours, context=self.get_serializer_context()).data)


class Consent(LeagueView):
    kind = access.LOL
    write_level = access.MEMBER
    serializer_class = shapes.ConsentSerializer

    @extend_schema(summary="Whether your figures may reach Discord and pictures")
    def get(self, request: Request, slug: str) -> Response:
        return Response({"shares_figures": services.shares_figures(self.member)})

    @extend_schema(summary="Agree to that, or take it back")
    def put(self, request: Request, slug: str) -> Response:
        services.set_consent(self.member, self.read_body(shapes.ConsentSerializer)["shares_figures"])
        return self.get(request, slug)


class TableLink(LeagueView):
    kind = access.RATED
    serializer_class = shapes.TableLinkSerializer

    @extend_schema(summary="Read the public link to the table")
    def get(self, request: Request, slug: str) -> Response:
        table = services.public_table(self.league)
        return Response({"url": public_url(table.get_absolute_url(), request) if table else None})

    @extend_schema(summary="Publish the table at a new link, which ends any earlier one", request=None)
    def post(self, request: Request, slug: str) -> Response:
        services.publish_table(self.league)
        return self.get(request, slug)

    @extend_schema(summary="End the public link for good")
    def delete(self, request: Request, slug: str) -> Response:
        services.unpublish_table(self.league)
        return Response(status=status.HTTP_204_NO_CONTENT)
