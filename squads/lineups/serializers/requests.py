"""The bodies and replies of the line-up calls."""

from typing import Any

from rest_framework import serializers

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.common.api.fields import CountedDict, CountedList, PlayersField
from rosters.files import MAX_NAME_LENGTH
from rosters.models import League, Role
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS
from squads.models import TeamSheet

MAX_SCORE = 10_000
MAX_GROUPS = 50


def name_groups(help_text: str) -> CountedList:
    group = CountedList(child=serializers.CharField(), min_length=2, max_length=MAX_CANDIDATES)
    return CountedList(child=group, max_length=MAX_GROUPS, default=list, help_text=help_text)


class ScoredPlayerSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    main_role = serializers.ChoiceField(Role.choices)
    scores = CountedDict(
        max_length=len(Role),
        child=serializers.FloatField(min_value=0, max_value=MAX_SCORE),
        help_text="By role. A role that is left out is an autofill.",
    )
    lock = serializers.ChoiceField(Role.choices, required=False, help_text="A role that they must get.")

    def validate(self, player: dict[str, Any]) -> dict[str, Any]:
        if unknown := player["scores"].keys() - Role.values:
            raise serializers.ValidationError({"scores": f"{min(unknown)} is not one of {', '.join(Role.values)}."})
        if player["main_role"] not in player["scores"]:
            raise serializers.ValidationError({"scores": f"The main role, {player['main_role']}, needs a score."})
        return player


class ScoredLobbySerializer(serializers.Serializer):
    players: serializers.ListSerializer = serializers.ListSerializer(
        child=ScoredPlayerSerializer(),
        min_length=PLAYERS,
        max_length=MAX_CANDIDATES,
        help_text="Ten to sixteen players. Of more than ten, the best ten play.",
    )
    together = name_groups("Groups of names, each kept on one team.")
    apart = name_groups("Groups of names; no two of a group share a team.")

    def validate(self, lobby: dict[str, Any]) -> dict[str, Any]:
        names = [player["name"] for player in lobby["players"]]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise serializers.ValidationError({"players": f"{repeated[0]} is listed twice."})
        for field in ("together", "apart"):
            if unknown := {name for group in lobby[field] for name in group}.difference(names):
                raise serializers.ValidationError({field: f"{min(unknown)} is not among the players."})
        return lobby


class NewLineUpSerializer(serializers.Serializer):
    players = PlayersField(
        min_length=PLAYERS, max_length=MAX_CANDIDATES, help_text="Of more than ten, the best ten play."
    )
    model = serializers.ChoiceField(League.Scoring.choices, required=False, help_text="By default the league's.")
    locks = CountedDict(
        max_length=MAX_CANDIDATES,
        child=serializers.ChoiceField(Role.choices),
        default=dict,
        help_text="Roles that players must get, by id.",
    )

    def validate(self, lobby: dict[str, Any]) -> dict[str, Any]:
        if absent := lobby["locks"].keys() - {str(player.pk) for player in lobby["players"]}:
            raise serializers.ValidationError({"locks": f"{min(absent)} is not among the players."})
        return lobby


class ReseatSerializer(serializers.Serializer):
    seats = CountedList(
        child=serializers.IntegerField(),
        min_length=PLAYERS,
        max_length=PLAYERS,
        help_text="The present seats of those who shall play: Blue from top to support, then Red.",
    )
    revision = serializers.IntegerField(required=False, help_text="Refuse the change if this is not the latest.")


class LobbyChatSerializer(serializers.Serializer):
    text = serializers.CharField(
        max_length=MAX_TEXT_LENGTH, write_only=True, help_text="Lobby chat, a list or an op.gg link."
    )
    players = CountedList(
        child=serializers.IntegerField(), read_only=True, help_text="The ids of the players who were found."
    )
    unknown = CountedList(child=serializers.CharField(), read_only=True, help_text="The names that were not found.")
    notes = CountedList(child=serializers.CharField(), read_only=True, help_text="What was left out, and why.")


class GuestSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    entered_rank = serializers.IntegerField(required=False, allow_null=True, help_text="400 a tier; Master is 2800.")
    main_role = serializers.ChoiceField(Role.choices, required=False, allow_blank=True)


class LineUpSummarySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    odds = serializers.FloatField(source="latest.odds")
    teams = serializers.SerializerMethodField(help_text="Player ids, from top to support.")

    def get_teams(self, sheet: TeamSheet) -> list[list[int]]:
        return [[seat.player_id for seat in team] for team in sheet.latest.teams]
