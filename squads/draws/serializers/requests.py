"""What the calls about draws take."""

from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import CountedList, IdField, LeagueObjectField, PlayersField
from rosters.files import MAX_NAME_LENGTH, MAX_PEOPLE, MAX_PEOPLE_BYTES, Corrections, read_people
from rosters.files.attributes import attribute_name
from rosters.files.person import MAX_TAG_LENGTH
from rosters.players.reading_serializers import CorrectionsSerializer
from squads.draws.entrants import require_may_mix
from squads.draws.mixing import require_attributes
from squads.draws.options import (
    CAPTAINS,
    MAX_ATTRIBUTES,
    MAX_REMEMBERED_SPLITS,
    MAX_RULE_PEOPLE,
    MAX_RULES,
    MAX_SEED,
    MAX_TEAM_NAME_LENGTH,
    MEASURES,
    MODES,
    NAMES,
    Options,
)
from squads.draws.refusals import refusing
from squads.draws.serializers.fields import GroupsField, PeopleField
from squads.draws.splits import entrants


def teams_by_name(**options: Any) -> GroupsField:
    return GroupsField(groups=MAX_PEOPLE, names=MAX_PEOPLE, **options)


def rules_by_name(help_text: str) -> GroupsField:
    return GroupsField(groups=MAX_RULES, names=MAX_RULES * MAX_RULE_PEOPLE, required=False, help_text=help_text)


def team_names(**options: Any) -> CountedList:
    name = serializers.CharField(max_length=MAX_TEAM_NAME_LENGTH, allow_blank=True)
    return CountedList(child=name, max_length=MAX_PEOPLE, help_text="A blank keeps a team's name.", **options)


class AttributesField(CountedList):
    child = serializers.CharField(max_length=MAX_NAME_LENGTH)

    def __init__(self, help_text: str) -> None:
        super().__init__(max_length=MAX_ATTRIBUTES, required=False, help_text=help_text)

    def to_internal_value(self, data: Any) -> Any:
        return tuple(sorted(set(map(attribute_name, super().to_internal_value(data)))))


class DrawOptionsSerializer(serializers.Serializer):
    """Gathers its fields into `options`."""

    teams = serializers.IntegerField(
        min_value=2, max_value=MAX_PEOPLE, required=False, allow_null=True, help_text="This or `size`."
    )
    size = serializers.IntegerField(
        min_value=1, max_value=MAX_PEOPLE, required=False, allow_null=True, help_text="People per team."
    )
    substitutes = serializers.BooleanField(default=False, help_text="Full teams; the rest sit out, by lot.")
    mode = serializers.ChoiceField(list(MODES), default="balanced")
    measure = serializers.ChoiceField(list(MEASURES), default="average")
    captains = serializers.ChoiceField(list(CAPTAINS), default="none")
    names = serializers.ChoiceField(list(NAMES), default="numbers", help_text="The style of the teams' names.")
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, required=False, allow_null=True)
    mix = AttributesField("Attributes, such as gender, whose values are each spread evenly.")
    not_alone = AttributesField("Attributes by which nobody is to be the only one of their kind in a team.")
    spread_positions = serializers.BooleanField(default=False, help_text="Spread keepers, and each other position.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name in Options.__dataclass_fields__ if (value := attrs.pop(name, None)) is not None}
        if ("teams" in given) == ("size" in given):
            raise serializers.ValidationError({"teams": "Give either teams or size."})
        options = Options(**given)
        with refusing("teams" if options.teams else "size"):
            options.sizes(len(attrs["players"]), len(attrs.get("reserves", ())))
        for field, names in {"mix": options.mix, "not_alone": options.not_alone}.items():
            with refusing(field):
                require_attributes((player.tags for player in attrs["players"]), names)
        return attrs | {"options": options}


class NamedPinSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    team = serializers.IntegerField(min_value=0, max_value=MAX_PEOPLE, help_text="The team's index, from 0.")


class QuickDrawSerializer(DrawOptionsSerializer, CorrectionsSerializer):
    players = PeopleField(required=False, help_text="This or `text`.")
    text = serializers.CharField(
        max_length=MAX_PEOPLE_BYTES, trim_whitespace=False, required=False, help_text="A list as one would paste it."
    )
    number_repeats = serializers.BooleanField(default=False, help_text="Keep a name that `text` repeats, numbered.")
    together = rules_by_name("Groups of names, each kept on one team.")
    apart = rules_by_name("Groups of names; no two of a group share a team.")
    pins = CountedList(
        child=NamedPinSerializer(),
        max_length=MAX_RULES,
        required=False,
        help_text="People who must be on a given team.",
    )
    spread = CountedList(
        child=serializers.CharField(max_length=MAX_TAG_LENGTH + 1),
        max_length=MAX_RULES,
        required=False,
        help_text="Tags to spread evenly.",
    )
    team_names = team_names(required=False)
    avoid = CountedList(
        child=teams_by_name(),
        max_length=MAX_REMEMBERED_SPLITS,
        required=False,
        help_text="To re-roll: the splits already seen, oldest first, as teams of names.",
    )
    split = teams_by_name(required=False, help_text="Teams of names to measure as they are, in place of a draw.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("players" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"players": "Give either players or text."})
        corrections = self.pop_corrections(attrs)
        if "text" in attrs:
            with refusing("text"):
                attrs["found"] = read_people(
                    attrs["text"],
                    number_repeats=attrs["number_repeats"],
                    corrections=corrections,
                    ratings_matter=attrs["mode"] != "random",
                )
            attrs["players"], attrs["reserves"] = entrants(attrs["found"])
        elif corrections != Corrections():
            raise serializers.ValidationError(
                {"text": "Columns, lines and statuses correct a list that comes as text."}
            )
        if "split" in attrs and not (attrs.get("teams") or attrs.get("size")):
            attrs["teams"] = len(attrs["split"])
        return super().validate(attrs)


class ExportedDrawSerializer(QuickDrawSerializer):
    ratings = serializers.BooleanField(default=False, help_text="Whether to include ratings.")


class NewSavedDrawSerializer(DrawOptionsSerializer):
    roster = LeagueObjectField("rosters", required=False, allow_null=True, help_text="Its rules apply too.")
    players = PlayersField(required=False, help_text="Who is here; by default the whole roster, or else everyone.")
    fresh = serializers.BooleanField(
        default=True, help_text="Of the even splits, take one with fresh team-mates. False gives the smallest gap."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        require_may_mix(self.context["member"], attrs.get("mix") or attrs.get("not_alone"))
        if "players" not in attrs:
            attrs["players"] = list((attrs.get("roster") or self.context["member"].league).players.all())
        return super().validate(attrs)


class SeenDrawSerializer(serializers.Serializer):
    revision = IdField(required=False, help_text="The one that you saw. If there is a later one, nothing is changed.")


class DrawMoveSerializer(SeenDrawSerializer):
    player = IdField()
    swap_with = IdField(required=False, help_text="Another player. This or `team`.")
    team = serializers.IntegerField(
        min_value=0, max_value=MAX_PEOPLE, required=False, allow_null=True, help_text="An index; null to sit out."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("swap_with" in attrs) == ("team" in attrs):
            raise serializers.ValidationError({"team": "Give either swap_with or team."})
        return attrs


class TeamNamesSerializer(SeenDrawSerializer):
    team_names = team_names()
