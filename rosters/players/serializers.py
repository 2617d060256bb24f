from rest_framework import serializers

from rosters.common.api.fields import MAX_PLAYER_IDS, CountedList, IdField, PlayersField
from rosters.files import MAX_RATING
from rosters.models import Player, Rating


class MeanRatingSerializer(serializers.Serializer):
    player = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    rating = serializers.FloatField(allow_null=True, help_text="The mean of the organisers' current ratings.")
    raters = serializers.IntegerField(help_text="How many organisers have rated them.")
    rated_at = serializers.DateTimeField(allow_null=True, help_text="When they were last rated; null if never.")
    is_stale = serializers.BooleanField(help_text="Whether the rating is over 180 days old.")
    own_rating = serializers.FloatField(allow_null=True, help_text="The rating that the caller has given.")


class GivenRatingSerializer(serializers.Serializer):
    player = IdField()
    rating = serializers.FloatField(min_value=0, max_value=MAX_RATING, allow_null=True, help_text="Null withdraws it.")


class GivenRatingsSerializer(serializers.Serializer):
    ratings = CountedList(
        child=GivenRatingSerializer(), max_length=MAX_PLAYER_IDS, help_text="Your rating of each of these players."
    )

    def validate_ratings(self, given: list[dict]) -> dict[Player, float | None]:
        lookup = PlayersField()
        lookup.bind("players", self)
        players = lookup.run_validation([entry["player"] for entry in given])
        return {player: entry["rating"] for player, entry in zip(players, given, strict=True)}


class PastRatingSerializer(serializers.ModelSerializer):
    rating = serializers.FloatField(
        source="value", allow_null=True, help_text="The rating that was given; null if it was withdrawn."
    )
    rater = serializers.CharField(
        source="rated_by", allow_null=True, help_text="Who gave it; null if that is no longer known."
    )

    class Meta:
        model = Rating
        fields = ["rating", "rater", "is_current", "created_at"]


class RetirementSerializer(serializers.Serializer):
    rater = serializers.CharField(allow_null=True, max_length=200, help_text="As listed; null for deleted accounts.")


class RaterSerializer(serializers.Serializer):
    rater = serializers.CharField(source="username", allow_null=True, help_text="Null stands for deleted accounts.")
    ratings = serializers.IntegerField(help_text="How many of their ratings count.")
    is_former = serializers.BooleanField(help_text="No longer an admin, so their ratings can be retired.")


class RetiredSerializer(serializers.Serializer):
    retired = serializers.IntegerField(help_text="How many ratings no longer count.")
