"""What the calls about rounds take and answer. Rounds come ready from `summarise`, and are only described here."""

from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import CountedList, PlayersField
from rosters.common.links import public_url
from rosters.files import MAX_NAME_LENGTH
from rosters.players.reading_serializers import ReadingSerializer
from squads.draws.serializers.fields import GroupsField
from squads.draws.serializers.replies import BoardSerializer
from squads.draws.serializers.requests import NewSavedDrawSerializer, QuickDrawSerializer, SeenDrawSerializer
from squads.engine.rounds import MAX_PEOPLE, MAX_ROUNDS
from squads.models import RoundsPlan


def rounds_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ROUNDS, help_text="How many rounds there are in all.")


class PlayedRoundSerializer(serializers.Serializer):
    teams = GroupsField(groups=MAX_PEOPLE, names=MAX_PEOPLE, help_text="Teams of names.")
    substitutes = CountedList(
        child=serializers.CharField(max_length=MAX_NAME_LENGTH), max_length=MAX_PEOPLE, default=list
    )

    def validate_teams(self, teams: list[list[str]]) -> list[list[str]]:
        if len(teams) < 2 or not all(teams):
            raise serializers.ValidationError("A round has two or more teams, and none is empty.")
        return teams


class QuickRoundsSerializer(QuickDrawSerializer):
    avoid = split = None  # type: ignore[assignment]
    rounds = rounds_field()
    played = CountedList(
        child=PlayedRoundSerializer(),
        max_length=MAX_ROUNDS,
        default=list,
        help_text="To plan again: the rounds to keep. Whoever is in them but not in the list has left.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs["played"]) >= attrs["rounds"]:
            raise serializers.ValidationError({"rounds": "This counts the played rounds too, so none is left to plan."})
        return super().validate(attrs)


class NewPlanSerializer(NewSavedDrawSerializer):
    rounds = rounds_field()
    fresh = serializers.BooleanField(default=True, help_text="Steer clear of the league's recent teams.")


class ReplanSerializer(SeenDrawSerializer):
    after = serializers.IntegerField(min_value=0, max_value=MAX_ROUNDS, help_text="The last round to keep; 0 for none.")
    leaving = PlayersField(default=list, help_text="The ids of the players who go.")
    arriving = PlayersField(default=list, help_text="The ids of the players who join.")


class PlanSerializer(serializers.Serializer):
    rounds = BoardSerializer(many=True, help_text="Each round's teams, in order.")
    played = serializers.IntegerField(help_text="How many rounds were kept when the rest were last planned.")
    repeats = serializers.IntegerField(help_text="Each meeting of a pair after its first.")
    repeated_pairs = serializers.IntegerField(help_text="How many different pairs meet again.")
    optimal = serializers.BooleanField(
        help_text="Proven: no plan that starts with the played rounds has fewer repeats."
    )
    verdict = serializers.CharField()
    seed = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())


class QuickPlanSerializer(PlanSerializer):
    read = ReadingSerializer(required=False)


class ListedPlanSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()
    public_url = serializers.SerializerMethodField(help_text="Open to anyone; names only.")

    class Meta:
        model = RoundsPlan
        fields = ["id", "url", "public_url", "roster", "revision", "created_at"]

    def get_url(self, saved: RoundsPlan) -> str:
        return public_url(saved.get_absolute_url(), self.context["request"])

    def get_public_url(self, saved: RoundsPlan) -> str:
        return public_url(saved.get_public_path(), self.context["request"])


class SavedPlanSerializer(PlanSerializer, ListedPlanSerializer):
    class Meta(ListedPlanSerializer.Meta):
        fields = [*ListedPlanSerializer.Meta.fields, *PlanSerializer().fields]
