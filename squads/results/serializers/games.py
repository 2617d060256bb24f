from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import CountedDict, CountedList, IdField, PlayersField
from rosters.files import ENCODINGS, MAX_RESULTS_BYTES
from rosters.files.results import MEANINGS
from rosters.files.results.columns import MAX_COLUMNS
from rosters.models import Player
from squads.models import Result, ResultChange
from squads.models.results import MAX_NOTE
from squads.results.checks import MAX_SCORE, MAX_SIDE
from squads.results.imports.plan import MOST_DIFFERENCES, OnDifference
from squads.results.strengths import sees_strengths


def two(child: serializers.Field, **options: Any) -> CountedList:
    return CountedList(child=child, min_length=2, max_length=2, **options)


def scores_field() -> CountedList:
    score = serializers.FloatField(min_value=0, max_value=MAX_SCORE)
    return two(score, required=False, allow_null=True, help_text="In the order of `teams`.")


class NamedPlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class ResultSideSerializer(serializers.Serializer):
    name = serializers.CharField()
    players = NamedPlayerSerializer(many=True)
    score = serializers.FloatField(allow_null=True, help_text="Its goals or points; null if none were recorded.")


class ResultOriginSerializer(serializers.Serializer):
    kind = serializers.CharField(source="revision.sheet.kind", help_text="`lineup` or `draw`.")
    id = serializers.IntegerField(source="revision.sheet_id")
    revision = serializers.IntegerField(source="revision.number")
    team_a = serializers.IntegerField(help_text="The index there of this game's first team.")
    team_b = serializers.IntegerField(help_text="The index there of its second team.")

    def to_representation(self, instance: Result) -> Any:
        return super().to_representation(instance) if instance.revision else None


class TallySerializer(serializers.Serializer):
    player = IdField(source="player_id", help_text="The id of one who played.")
    points = serializers.IntegerField(min_value=0, max_value=MAX_SCORE, help_text="Their goals or points.")


class ResultSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    played_at = serializers.DateTimeField()
    teams = ResultSideSerializer(source="sides", many=True)
    winner = serializers.IntegerField(allow_null=True, help_text="An index into `teams`; null for a tie.")
    voided = serializers.BooleanField(
        source="is_voided", help_text="Whether it has been struck out, so that it counts for nothing."
    )
    version = serializers.CharField(source="stamp", help_text="New after every change but to the note or points.")
    note = serializers.CharField(help_text="What the members wrote about it.")
    points = TallySerializer(source="tallies", many=True, help_text="Those who scored, in a rated league.")
    odds = serializers.SerializerMethodField(help_text="The first team's published chance, if you may see it.")
    sheet = ResultOriginSerializer(source="*", allow_null=True, help_text="Where the teams came from.")

    def get_odds(self, result: Result) -> float | None:
        return result.published_odds if sees_strengths(self.context["member"]) else None


class GameSerializer(serializers.Serializer):
    teams = two(PlayersField(min_length=1, max_length=MAX_SIDE), help_text="Two lists of player ids.")
    winner = serializers.IntegerField(min_value=0, max_value=1, allow_null=True, help_text="0, 1, or null for a tie.")
    scores = scores_field()
    played_at = serializers.DateTimeField(required=False, help_text="When it was played; by default now.")
    note = serializers.CharField(max_length=MAX_NOTE, required=False, allow_blank=True, help_text="Members see it.")
    points = CountedList(
        child=TallySerializer(),
        max_length=2 * MAX_SIDE,
        required=False,
        help_text="In a rated league. Players who are not listed keep theirs; 0 removes them.",
    )

    def validate_points(self, tallies: list[dict[str, int]]) -> dict[Player, int]:
        if any(len(tally) < 2 for tally in tallies):  # A PATCH requires no field, however deep.
            raise serializers.ValidationError("Give each a player and their points.")
        players = PlayersField()
        players.bind("points", self)
        found = players.to_internal_value([tally["player_id"] for tally in tallies])
        return {player: tally["points"] for player, tally in zip(found, tallies, strict=True)}


class LineupResultSerializer(serializers.Serializer):
    winner = serializers.IntegerField(min_value=0, max_value=1, help_text="The index of a team.")
    revision = IdField(required=False, help_text="The number of the revision that played; by default the latest.")
    played_at = serializers.DateTimeField(required=False, help_text="By default, when the teams were made.")
    after = serializers.IntegerField(
        min_value=0,
        max_value=IdField().max_value,
        required=False,
        help_text="The id of the newest result of these teams that you know of, or 0. "
        "With it, a newer result that says otherwise is not overwritten, and a draw's teams can play again.",
    )


class DrawResultSerializer(LineupResultSerializer):
    teams = two(serializers.IntegerField(min_value=0), required=False, help_text="Who played; by default 0 and 1.")
    winner = serializers.IntegerField(min_value=0, allow_null=True, help_text="One of `teams`, or null for a tie.")
    scores = scores_field()


class SeenSerializer(serializers.Serializer):
    seen = serializers.CharField(
        max_length=64, required=False, help_text="The `version` that you read. If it has changed, nothing is done."
    )


class LogFilterSerializer(serializers.Serializer):
    result = IdField(required=False)


class ResultChangeSerializer(serializers.ModelSerializer):
    user = serializers.CharField(
        source="user.username", allow_null=True, help_text="The username of who made the change; null if there is none."
    )
    action = serializers.CharField(help_text=", ".join(ResultChange.Action.values))

    class Meta:
        model = ResultChange
        fields = ["id", "result", "action", "detail", "user", "created_at"]
        extra_kwargs = {"detail": {"help_text": "What changed, in words."}}


class ResultsFileSerializer(SeenSerializer):
    text = serializers.CharField(
        max_length=MAX_RESULTS_BYTES,
        trim_whitespace=False,
        required=False,
        help_text="The games as CSV, in place of `file`.",
    )
    file = serializers.FileField(required=False, help_text="CSV or .xlsx, in place of `text`.")
    encoding = serializers.CharField(max_length=40, required=False, help_text=f"Such as {next(iter(ENCODINGS))}.")
    columns = CountedDict(
        child=serializers.ChoiceField(list(MEANINGS)),
        max_length=MAX_COLUMNS,
        required=False,
        help_text="What columns hold, by heading or by number from 1. The rest are guessed.",
    )
    undated_at = serializers.DateTimeField(required=False, help_text="For a file without dates; by default now.")
    on_difference = serializers.ChoiceField(
        OnDifference.choices, default=OnDifference.LEAVE, help_text="For games that are here, but differ from the file."
    )
    preview = serializers.BooleanField(default=False, help_text="Say what would happen, and change nothing.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Give either text or a file.")
        return attrs


class GameDifferenceSerializer(serializers.Serializer):
    game = serializers.CharField(help_text="Its label in the file.")
    line = serializers.IntegerField()
    result = serializers.IntegerField(help_text="The id of the game that is here.")
    changes = serializers.ListField(child=serializers.CharField(), help_text="How it differs, in words.")


class ResultsColumnSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="The column's number, from 1.")
    heading = serializers.CharField(allow_blank=True)
    meaning = serializers.CharField(help_text=f"One of {', '.join(MEANINGS)}.")


class ImportSummarySerializer(serializers.Serializer):
    added = serializers.IntegerField(help_text="How many games are new.")
    already_here = serializers.IntegerField(help_text="How many of the file's games the league had.")
    corrected = serializers.IntegerField(help_text="How many games were changed to match the file.")
    differing = serializers.IntegerField(help_text="The games that differ from the file and are left as they are.")
    undated = serializers.IntegerField(help_text="How many games have no date in the file.")
    given_figures = serializers.IntegerField(help_text="The games that were here without figures, and get the file's.")
    new_players = serializers.ListField(
        child=serializers.CharField(), help_text="The names of the players that the file adds."
    )
    renamed_players = serializers.DictField(child=serializers.CharField(), help_text="Present names, by the file's.")
    differences = GameDifferenceSerializer(many=True, help_text=f"The first {MOST_DIFFERENCES}, corrected or not.")
    version = serializers.CharField(help_text="Send a preview's as `seen` to import just what it showed.")
    columns = ResultsColumnSerializer(many=True, help_text="What each of the file's columns was taken for.")
    notes = serializers.ListField(child=serializers.CharField())
