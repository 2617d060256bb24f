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
    vision_score = serializers.FloatField()
    champion_pool = serializers.IntegerField()
    classic_score = serializers.FloatField(allow_null=True, help_text="Null under three games.")


class ScoreTermSerializer(serializers.Serializer):
    name = serializers.CharField(source="label")
    value = serializers.FloatField()
    weight = serializers.FloatField()
    contribution = serializers.FloatField()


class RoleScoreSerializer(serializers.Serializer):
    role = serializers.ChoiceField(Role.choices)
    score = serializers.FloatField()
    kind = serializers.CharField(help_text="main, off-role, offered, autofill or guess")
    uncertainty = serializers.FloatField(help_text="One standard deviation. Classic has none.")
    parts = ScoreTermSerializer(many=True)


class ModelScoresSerializer(serializers.Serializer):
    model = serializers.CharField()
    score = serializers.FloatField()
    uncertainty = serializers.FloatField()
    roles = RoleScoreSerializer(many=True)


class ProfileRankSerializer(serializers.Serializer):
    points = serializers.FloatField(help_text="The rank that scores use, at 400 a tier from Iron IV.")
    name = serializers.CharField()
    origin = serializers.CharField(help_text="entered, solo or flex; or a guess: league or middle")
    solo = serializers.CharField(allow_null=True)
    flex = serializers.CharField(allow_null=True)


class ChampionStatsSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(Role.choices)
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    kda = serializers.FloatField()


class DatedValueSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    value = serializers.FloatField()


class ProfileChangesSerializer(serializers.Serializer):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    rank_before = serializers.IntegerField(allow_null=True)
    rank_after = serializers.IntegerField(allow_null=True)


class ProfileSerializer(serializers.Serializer):
    main_role = serializers.ChoiceField(Role.choices, allow_null=True)
    form = serializers.FloatField(help_text="The win rate of the last 20 counted games minus that of all.")
    games = serializers.IntegerField()
    is_provisional = serializers.BooleanField(help_text="A first import is still under way.")
    roles = serializers.DictField(child=RoleStatsSerializer(), help_text="By role, for the roles with a game.")
    rank = ProfileRankSerializer()
    scores = ModelScoresSerializer(many=True, help_text="The league's model comes first.")
    champions = ChampionStatsSerializer(many=True)
    changes = ProfileChangesSerializer(help_text="What the last sync brought.")
    rank_history = DatedValueSerializer(many=True)
    form_history = DatedValueSerializer(many=True)


class PlayedMatchSerializer(serializers.ModelSerializer):
    match = serializers.CharField(source="match.code", help_text="Riot's match id.")

    class Meta:
        model = Participation
        fields = [
            *("match", "played_at", "queue", "seconds", "role", "won", "champion_id", "champion_name"),
            *("kills", "deaths", "assists", "kda", "kill_participation", "damage_per_minute", "cs_per_minute"),
            "vision_score",
        ]
