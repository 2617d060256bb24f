from typing import get_args

from rest_framework import serializers

from squads.common.charts import MAX_POINTS
from squads.models import Season
from squads.results import calibration, records
from squads.results.serializers.games import NamedPlayerSerializer
from squads.results.services.seasons import find_period

HIDDEN = "Null where you may not see the league's ratings."


class SeasonSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=60)
    starts_at = serializers.DateTimeField(required=False, help_text="By default now. It runs until the next season.")


class StandingsFilterSerializer(serializers.Serializer):
    season = serializers.IntegerField(required=False, help_text="An id, or 0 for the games before the first season.")

    def validate_season(self, pk: int) -> Season:
        return find_period(self.context["member"].league, pk)


class StreakSerializer(serializers.Serializer):
    verdict = serializers.CharField(help_text=", ".join(get_args(records.Verdict)))
    length = serializers.IntegerField(help_text="How many games in a row ended so.")


class GameRecordSerializer(serializers.Serializer):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    ties = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True, help_text="A tie counts as half a win.")
    streak = StreakSerializer(allow_null=True, help_text="Their present run; null with no games.")
    form = serializers.ListField(
        child=serializers.CharField(), help_text=f"The last {records.FORM_GAMES} of win, loss and tie, oldest first."
    )
    last_played_at = serializers.DateTimeField(allow_null=True, help_text="When they last played; null if never.")


class LearnedStrengthSerializer(serializers.Serializer):
    value = serializers.FloatField(
        help_text="The strength learned from results, on the scale of the league's ratings or scores."
    )
    margin = serializers.FloatField(help_text="One standard deviation.")


class StrengthReadingSerializer(LearnedStrengthSerializer):
    at = serializers.DateTimeField()


class StandingSerializer(serializers.Serializer):
    place = serializers.IntegerField(help_text="The inactive stand below the active.")
    movement = serializers.IntegerField(
        allow_null=True, help_text="The places gained in the latest session; null if it was their first."
    )
    sessions = serializers.IntegerField(help_text="The sessions that they came to: runs of games with no long break.")
    attendance = serializers.FloatField(help_text="The same, as a share of all the table's sessions.")
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField()
    record = GameRecordSerializer()
    inactive = serializers.BooleanField(source="is_inactive", help_text="Whether they have not played lately.")
    strength = LearnedStrengthSerializer(allow_null=True, help_text=HIDDEN)


class PairRecordSerializer(serializers.Serializer):
    player = NamedPlayerSerializer(source="other", help_text="The other player.")
    record = GameRecordSerializer(help_text="The first player's games with or against the other.")


class PlayerRecordSerializer(serializers.Serializer):
    record = GameRecordSerializer()
    strength = LearnedStrengthSerializer(allow_null=True, help_text=f"{HIDDEN} Null before the first game too.")
    strength_over_time = StrengthReadingSerializer(
        many=True, help_text=f"Before the first game and after each one, or after {MAX_POINTS} at most, evenly spaced."
    )
    partners = PairRecordSerializer(many=True, help_text="The team-mates with whom they do best.")
    rivals = PairRecordSerializer(many=True, help_text="The opponents against whom they do worst.")


class OddsGroupSerializer(serializers.Serializer):
    low = serializers.FloatField(help_text="The lowest chance of a favourite in the group, from 0 to 1.")
    high = serializers.FloatField(help_text="The highest such chance.")
    games = serializers.IntegerField()
    predicted = serializers.FloatField(help_text="The favourites' mean chance.")
    observed = serializers.FloatField(help_text="The share that they won.")
    luck = serializers.FloatField(help_text="How far the two may differ when the odds are right.")
    verdict = serializers.CharField(help_text=", ".join(get_args(calibration.Verdict)))


class OddsCheckSerializer(serializers.Serializer):
    games = serializers.IntegerField()
    published = serializers.IntegerField(help_text="The games whose odds were given beforehand.")
    log_loss = serializers.FloatField(
        allow_null=True, help_text="The odds' mean log loss, where lower is better; null with no games."
    )
    coin_log_loss = serializers.FloatField(help_text="The log loss of always saying 50%, to compare with.")
    overall = OddsGroupSerializer(allow_null=True, help_text="All the games as one group; null if there are none.")
    groups = OddsGroupSerializer(many=True, help_text="The games, grouped by the favourite's chance.")
