from rest_framework import serializers

from rosters.common.api.fields import MAX_PLAYER_IDS, CountedList, IdField, PlayersField
from rosters.files import MAX_RATING
from rosters.models import Player, Rating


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
    ratings = CountedList(child=GivenRatingSerializer(), max_length=MAX_PLAYER_IDS)

    def validate_ratings(self, given: list[dict]) -> dict[Player, float | None]:
        lookup = PlayersField()
        lookup.bind("players", self)
        players = lookup.run_validation([entry["player"] for entry in given])
        return {player: entry["rating"] for player, entry in zip(players, given, strict=True)}


class PastRatingSerializer(serializers.ModelSerializer):
    rating = serializers.FloatField(source="value", allow_null=True)
    rater = serializers.CharField(source="rated_by", allow_null=True)

    class Meta:
        model = Rating
        fields = ["rating", "rater", "is_current", "created_at"]


class RetirementSerializer(serializers.Serializer):
    rater = serializers.CharField(allow_null=True, max_length=200, help_text="As listed; null for deleted accounts.")


class RaterSerializer(serializers.Serializer):
    rater = serializers.CharField(source="username", allow_null=True, help_text="Null stands for deleted accounts.")
    ratings = serializers.IntegerField()
    is_former = serializers.BooleanField(help_text="No longer an admin, so their ratings can be retired.")


class RetiredSerializer(serializers.Serializer):
    retired = serializers.IntegerField()
