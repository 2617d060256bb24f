from typing import Any

from rest_framework import serializers

from riot_sync.champions import Champions, champion_list
from rosters.common.api.fields import CountedList, IdField, LeagueObjectField
from rosters.files.figures import NUMBERS
from squads.engine.lineups.lobby import PLAYERS
from squads.models import Scoreboard, ScoreLine
from squads.scoreboards.formats import MAX_GAMES
from squads.scoreboards.services.adding import Outcome
from squads.scoreboards.services.settling import Ruling


class ScoreLineSerializer(serializers.ModelSerializer):
    team = serializers.IntegerField(source="side", help_text="0 or 1, as in the result's `teams`.")
    won = serializers.SerializerMethodField()
    is_unknown = serializers.BooleanField(help_text="Nobody has said yet whose seat it is.")
    champion = serializers.SerializerMethodField(help_text="Riot's internal name, or its id until the site knows it.")

    class Meta:
        model = ScoreLine
        fields = ["id", "player", "riot_id", "is_unknown", "team", "won", "role", "champion", *NUMBERS]
        extra_kwargs = {"player": {"help_text": "The player's id; null for a stranger or an unknown seat."}}

    def get_won(self, line: ScoreLine) -> bool:
        return (line.scoreboard.result or line.scoreboard).winner == line.side

    def get_champion(self, line: ScoreLine) -> str:
        if "champions" not in self.context:
            self.context["champions"] = champion_list()  # type: ignore[index]
        champions: Champions = self.context["champions"]
        return champions.listed.get(line.champion, [line.champion])[-1]


class ScoreboardSerializer(serializers.ModelSerializer):
    result = serializers.IntegerField(source="result_id", allow_null=True, help_text="Null while it waits.")
    contradicts = serializers.IntegerField(
        source="contradicts_id", allow_null=True, help_text="The result that disagrees, until there is a ruling."
    )
    url = serializers.CharField(source="get_absolute_url", help_text="The path of its page.")
    seats = ScoreLineSerializer(source="lines", many=True, help_text="Each player's figures.")

    class Meta:
        model = Scoreboard
        fields = ["id", "result", "contradicts", "minutes", "url", "seats"]


class ScoreboardReceiptSerializer(serializers.Serializer):
    source = serializers.CharField(help_text="The file's name, and the line in it after the first.")  # type: ignore[assignment]
    outcome = serializers.ChoiceField(Outcome.choices, help_text="What became of the game.")
    id = serializers.IntegerField(
        source="scoreboard.pk", allow_null=True, help_text="The scoreboard's id; null if it was refused."
    )
    result = serializers.IntegerField(
        source="scoreboard.result_id", allow_null=True, help_text="The result's id; null if there is none yet."
    )
    reason = serializers.CharField(help_text="Why it was refused.")


class UploadedScoreboardSerializer(ScoreboardSerializer):
    """The first game's scoreboard, and what became of every game that was sent."""

    games = ScoreboardReceiptSerializer(many=True, help_text="What became of each game that was sent.")

    class Meta(ScoreboardSerializer.Meta):
        fields = [*ScoreboardSerializer.Meta.fields, "games"]


class ScoreboardUploadSerializer(serializers.Serializer):
    file = CountedList(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        max_length=MAX_GAMES,
        help_text="A .rofl, .json or .jsonl file. Repeat the field for more.",
    )
    add_players = serializers.BooleanField(default=False, help_text="Add unknown Riot IDs as players. For admins.")
    played_at = serializers.DateTimeField(required=False, help_text="For games that carry no date.")
    lineup = LeagueObjectField("sheets", required=False, help_text="The line-up that was played, if you know it.")
    night = LeagueObjectField("nights", required=False, help_text="The night that they belong to, if you know it.")


class SeatAnswerSerializer(serializers.Serializer):
    id = IdField(help_text="The seat's id.")
    player = LeagueObjectField("players", allow_null=True, help_text="Null for a stranger.")


class SeatAnswersSerializer(serializers.Serializer):
    seats = CountedList(child=SeatAnswerSerializer(), max_length=PLAYERS, help_text="Whose seat each is.")

    def validate_seats(self, seats: list[dict[str, Any]]) -> dict[int, Any]:
        return {seat["id"]: seat["player"] for seat in seats}


class RulingSerializer(serializers.Serializer):
    ruling = serializers.ChoiceField(
        Ruling.choices,
        help_text="`correct` the result to the scoreboard, or record the scoreboard as a `separate` game.",
    )
    seen = serializers.CharField(required=False, help_text="The result's `stamp` when you read it.")
