from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters import access
from rosters.api.base import LeagueView
from rosters.api.fields import MAX_PLAYER_IDS, IdField, PlayersField
from rosters.files import MAX_RATING
from rosters.models import Player, Rating
from rosters.services.ratings import rate_players, with_ratings


class MeanRatingSerializer(serializers.Serializer):
    player = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    rating = serializers.FloatField(allow_null=True, help_text="The mean of the organisers' current ratings.")
    raters = serializers.IntegerField()
    rated_at = serializers.DateTimeField(allow_null=True)
    is_stale = serializers.BooleanField()
    own_rating = serializers.FloatField(allow_null=True, help_text="The rating that the caller has given.")


class GivenRatingSerializer(serializers.Serializer):
    player = IdField()
    rating = serializers.FloatField(min_value=0, max_value=MAX_RATING, allow_null=True, help_text="Null withdraws it.")


class GivenRatingsSerializer(serializers.Serializer):
    ratings = serializers.ListField(child=GivenRatingSerializer(), max_length=MAX_PLAYER_IDS)

    def validate_ratings(self, given: list[dict]) -> dict[Player, float | None]:
        lookup = PlayersField()
        lookup.bind("players", self)
        players = lookup.run_validation([entry["player"] for entry in given])
        return {player: entry["rating"] for player, entry in zip(players, given, strict=True)}


class PastRatingSerializer(serializers.ModelSerializer):
    rating = serializers.FloatField(source="value", allow_null=True)
    rater = serializers.CharField(allow_null=True)

    class Meta:
        model = Rating
        fields = ["rating", "rater", "is_current", "created_at"]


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
        return get_object_or_404(self.league.players, pk=self.kwargs["pk"]).ratings.select_related("rater")
