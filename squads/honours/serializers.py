from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import LeagueObjectField
from rosters.models import Role
from squads.honours.almanac import FEAT_TITLES, TITLES
from squads.honours.totals import MIN_GAMES_FOR_AN_AVERAGE
from squads.results.serializers.games import NamedPlayerSerializer
from squads.results.serializers.standings import HIDDEN, GameRecordSerializer, SeasonSerializer


class VoteSerializer(serializers.Serializer):
    player = LeagueObjectField("players", allow_null=True, help_text="Another who played, or null for no vote.")


class ConsentSerializer(serializers.Serializer):
    shares_figures = serializers.BooleanField(
        help_text="Whether your own player's scoreboard figures may reach Discord and pictures. Off until you agree."
    )


class TableLinkSerializer(serializers.Serializer):
    url = serializers.URLField(allow_null=True, help_text="Opens without a login. Null while it is not published.")


class PlayerInGameSerializer(serializers.Serializer):
    player = NamedPlayerSerializer(help_text="One who played.")
    strength_change = serializers.FloatField(allow_null=True, help_text=f"{HIDDEN} Null in a voided game too.")


class BestByNumbersSerializer(serializers.Serializer):
    player = NamedPlayerSerializer(help_text="The winner who did most for their role.")
    reason = serializers.CharField(help_text="The figure that counted most, such as “a vision score of 71”.")


class GameHonoursSerializer(serializers.Serializer):
    players = PlayerInGameSerializer(source="everyone", many=True, help_text="The first team, then the second.")
    voted_best = NamedPlayerSerializer(many=True, help_text="Those with the most votes.")
    votes_each = serializers.IntegerField(source="poll.votes_each", help_text="How many votes each of them has.")
    votes_cast = serializers.IntegerField(source="poll.votes_cast", help_text="How many players have voted.")
    may_vote = serializers.BooleanField(help_text="Whether you played, the game counts and its vote is open.")
    best_by_numbers = BestByNumbersSerializer(allow_null=True, help_text="Null without five winners' figures.")


class LeadersSerializer(serializers.Serializer):
    players = NamedPlayerSerializer(many=True, help_text="Those who are level.")
    value = serializers.FloatField(help_text=f"A count, or an average of {MIN_GAMES_FOR_AN_AVERAGE} games or more.")


class LeaderboardSerializer(serializers.Serializer):
    key = serializers.CharField(help_text=", ".join(TITLES))
    title = serializers.CharField(help_text="The same in words.")
    rows = LeadersSerializer(many=True, help_text="The best first.")


class FeatSerializer(serializers.Serializer):
    key = serializers.CharField(help_text=", ".join(FEAT_TITLES))
    title = serializers.CharField(help_text="The same in words.")
    player = NamedPlayerSerializer(help_text="Who did it first.")
    value = serializers.IntegerField(help_text="The most in one game.")
    result = serializers.IntegerField(source="result_id", help_text="That game's id.")
    played_at = serializers.DateTimeField(help_text="When it was played.")


class ChampionPlayedSerializer(serializers.Serializer):
    champion = serializers.CharField(source="champion.name", help_text="Its name.")
    games = serializers.IntegerField(help_text="How often it was played.")
    wins = serializers.IntegerField(help_text="How often it won.")
    player = NamedPlayerSerializer(help_text="Who has played it most.")


class RivalrySerializer(serializers.Serializer):
    player = NamedPlayerSerializer(help_text="Whose wins the record counts.")
    rival = NamedPlayerSerializer(help_text="Their opponent.")
    role = serializers.CharField(help_text=f"The role that both had: {', '.join(Role.values)}.")
    record = GameRecordSerializer(help_text="Their meetings in that role.")


class SeasonTitleSerializer(serializers.Serializer):
    season = SeasonSerializer(help_text="A season that is over.")
    players = NamedPlayerSerializer(many=True, help_text="Those at the top of its table.")


class HonoursSerializer(serializers.Serializer):
    champions_played = ChampionPlayedSerializer(
        many=True, required=False, help_text="The most played first. League of Legends only."
    )
    rivalries = RivalrySerializer(
        many=True, required=False, help_text="The hardest fought first. League of Legends only."
    )

    def to_representation(self, instance: Any) -> Any:
        shown = super().to_representation(instance)
        if not self.context["member"].league.is_lol:
            del shown["champions_played"], shown["rivalries"]
        return shown


class LeagueHonoursSerializer(HonoursSerializer):
    games = serializers.IntegerField(help_text="The games counted.")
    titles = SeasonTitleSerializer(many=True, help_text="Every season's champions, latest first.")
    leaderboards = LeaderboardSerializer(many=True, help_text="Only those that have a leader.")
    records = FeatSerializer(many=True, help_text="The best single games.")


class PlayerHonoursSerializer(HonoursSerializer):
    titles = SeasonSerializer(many=True, help_text="The seasons that they won.")
    voted_best = serializers.IntegerField(help_text="The games in which they had the most votes.")
    best_by_numbers = serializers.IntegerField(help_text="The games in which the scoreboard made them the best.")
    points = serializers.IntegerField(help_text="All their goals or points.")
    longest_winning_run = serializers.IntegerField(help_text="Their most wins in a row.")
    records = FeatSerializer(many=True, help_text="The league's all-time records that they hold.")


class NightHonourSerializer(serializers.Serializer):
    title = serializers.CharField(help_text="Such as “Most kills”.")
    players = NamedPlayerSerializer(many=True, help_text="Who earned it.")
    detail = serializers.CharField(help_text="The figure, in words.")
    result = serializers.IntegerField(source="result_id", allow_null=True, help_text="The game, if it was one.")
