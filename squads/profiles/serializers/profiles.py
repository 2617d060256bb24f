from rest_framework import serializers

from riot_sync.models import Participation
from rosters.models import Role


class RoleStatsSerializer(serializers.Serializer):
    games = serializers.IntegerField()
    win_rate = serializers.FloatField()
    kda = serializers.FloatField()
    kill_participation = serializers.FloatField()
    damage_per_minute = serializers.FloatField()
    cs_per_minute = serializers.FloatField()
    vision_score = serializers.FloatField(help_text="Their mean vision score in a game.")
    champion_pool = serializers.IntegerField(help_text="How many champions they play regularly in the role.")
    classic_score = serializers.FloatField(allow_null=True, help_text="Null under three games.")


class ScoreTermSerializer(serializers.Serializer):
    name = serializers.CharField(source="label")
    value = serializers.FloatField(help_text="The term's figure, before it is weighed.")
    weight = serializers.FloatField(help_text="What `value` is multiplied by.")
    contribution = serializers.FloatField(help_text="The points that it adds to the score.")


class RoleScoreSerializer(serializers.Serializer):
    role = serializers.ChoiceField(Role.choices)
    score = serializers.FloatField()
    kind = serializers.CharField(help_text="main, off-role, offered, autofill or guess")
    uncertainty = serializers.FloatField(help_text="One standard deviation. Classic has none.")
    parts = ScoreTermSerializer(many=True, help_text="The terms that the score is made of.")


class ModelScoresSerializer(serializers.Serializer):
    model = serializers.CharField()
    score = serializers.FloatField(help_text="Their overall score by this model.")
    uncertainty = serializers.FloatField(help_text="One standard deviation of `score`. Classic has none.")
    roles = RoleScoreSerializer(many=True, help_text="Their score in each role.")


class ProfileRankSerializer(serializers.Serializer):
    points = serializers.FloatField(help_text="The rank that scores use, at 400 a tier from Iron IV.")
    name = serializers.CharField(help_text="The same rank in words.")
    origin = serializers.CharField(help_text="entered, solo or flex; or a guess: league or middle")
    solo = serializers.CharField(allow_null=True, help_text="The solo queue rank in words; null if there is none.")
    flex = serializers.CharField(allow_null=True, help_text="The flex queue rank in words; null if there is none.")


class ChampionStatsSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(Role.choices)
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    kda = serializers.FloatField()


class DatedValueSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    value = serializers.FloatField(help_text="The figure at that moment.")


class ProfileChangesSerializer(serializers.Serializer):
    games = serializers.IntegerField(help_text="How many new games there were.")
    wins = serializers.IntegerField()
    rank_before = serializers.IntegerField(
        allow_null=True, help_text="In ladder points; null if there is none to compare."
    )
    rank_after = serializers.IntegerField(
        allow_null=True, help_text="In ladder points; null if there is none to compare."
    )


class ProfileSerializer(serializers.Serializer):
    main_role = serializers.ChoiceField(Role.choices, allow_null=True)
    form = serializers.FloatField(help_text="The win rate of the last 20 counted games minus that of all.")
    games = serializers.IntegerField()
    is_provisional = serializers.BooleanField(help_text="A first import is still under way.")
    roles = serializers.DictField(child=RoleStatsSerializer(), help_text="By role, for the roles with a game.")
    rank = ProfileRankSerializer(help_text="The rank that their scores rest on.")
    scores = ModelScoresSerializer(many=True, help_text="The league's model comes first.")
    champions = ChampionStatsSerializer(many=True, help_text="Their most played champions.")
    changes = ProfileChangesSerializer(help_text="What the last sync brought.")
    rank_history = DatedValueSerializer(many=True, help_text="Their rank over time, in ladder points.")
    form_history = DatedValueSerializer(many=True, help_text="Their recent win rate over time, from 0 to 1.")


class PlayedMatchSerializer(serializers.ModelSerializer):
    match = serializers.CharField(source="match.code", help_text="Riot's match id.")

    class Meta:
        model = Participation
        fields = [
            *("match", "played_at", "queue", "seconds", "role", "won", "champion_id", "champion_name"),
            *("kills", "deaths", "assists", "kda", "kill_participation", "damage_per_minute", "cs_per_minute"),
            "vision_score",
        ]
