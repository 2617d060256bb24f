"""What the calls about draws answer. The teams come ready from `summarise`, so most of these only describe them."""

from typing import get_args

from rest_framework import serializers

from rosters.common.links import public_url
from rosters.players.reading_serializers import ReadingSerializer
from squads.draws.stored import RuleKind
from squads.engine.draws import Cause, Reroll
from squads.models import Share, TeamSheet
from squads.sheets.replies import SheetSeatSerializer, SheetSerializer


def figure(help_text: str = "") -> serializers.FloatField:
    return serializers.FloatField(required=False, allow_null=True, help_text=help_text)


def one_of(values: list[str], *, allow_null: bool = False) -> serializers.CharField:
    return serializers.CharField(required=False, allow_null=allow_null, help_text=f"One of {', '.join(values)}.")


class DrawnPlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField(required=False, help_text="The player's id, in a league.")
    name = serializers.CharField()
    captain = serializers.BooleanField()
    rating = figure()
    tags = serializers.ListField(child=serializers.CharField(), required=False)
    positions = serializers.ListField(child=serializers.CharField(), required=False, help_text="Read from the tags.")


class DrawnTeamSerializer(serializers.Serializer):
    name = serializers.CharField()
    average = figure("Null when nobody is rated.")
    total = figure()
    players = DrawnPlayerSerializer(many=True)


class DrawRuleSerializer(serializers.Serializer):
    kind = one_of(list(get_args(RuleKind)))
    people = serializers.ListField(child=serializers.CharField(), help_text="The names of those whom it is about.")
    team = serializers.IntegerField(required=False, help_text="For a pin: the team's index, from 0.")
    tag = serializers.CharField(required=False)


class BrokenDrawRuleSerializer(DrawRuleSerializer):
    cause = one_of(list(Cause))
    conflicts_with = DrawRuleSerializer(many=True, help_text="The rules that stand in its way.")
    text = serializers.CharField(help_text="What is broken and why, in a sentence.")


class BoardSerializer(serializers.Serializer):
    """Where ratings are withheld, so is every optional field."""

    teams = DrawnTeamSerializer(many=True)
    substitutes = DrawnPlayerSerializer(many=True)
    measure = one_of(["average", "total"])
    lowest = figure()
    highest = figure()
    gap = figure("Between the highest and the lowest team.")
    broken_rules = BrokenDrawRuleSerializer(many=True, required=False)


class DrawnTeamsSerializer(BoardSerializer):
    seed = serializers.IntegerField()
    draw_number = serializers.IntegerField()
    by_hand = serializers.BooleanField()
    notes = serializers.ListField(child=serializers.CharField())
    mode = one_of(["balanced", "random"])
    lower_bound = figure("No split of those who play that keeps the rules as well has a smaller gap.")
    optimal = serializers.BooleanField(required=False, help_text="The gap is proven to be the smallest.")
    verdict = serializers.CharField(required=False)
    gap_without_rules = figure()
    best_gap = figure("In a fresh draw, the smallest gap found: freshness cost the difference.")
    top_heavy = serializers.IntegerField(
        required=False, allow_null=True, help_text="The index of a team of stars and passengers among level ones."
    )
    reroll = one_of(list(Reroll), allow_null=True)


class QuickDrawReplySerializer(DrawnTeamsSerializer):
    bench = DrawnPlayerSerializer(many=True)
    read = ReadingSerializer(required=False)


class ShareLinkSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()
    has_ratings = serializers.BooleanField()

    class Meta:
        model = Share
        fields = ["token", "url", "has_ratings", "created_at"]

    def get_url(self, share: Share) -> str:
        return public_url(share.get_absolute_url(), self.context["request"])


class NewShareLinkSerializer(ShareLinkSerializer):
    key = serializers.CharField(help_text="The secret that deletes the link. It is given this once.")

    class Meta(ShareLinkSerializer.Meta):
        fields = [*ShareLinkSerializer.Meta.fields, "key"]


class DrawSheetSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()
    public_url = serializers.SerializerMethodField(help_text="Open to anyone; names only.")

    class Meta:
        model = TeamSheet
        fields = ["id", "url", "public_url", "roster", "created_at"]

    def get_url(self, sheet: TeamSheet) -> str:
        return public_url(sheet.get_absolute_url(), self.context["request"])

    def get_public_url(self, sheet: TeamSheet) -> str:
        return public_url(sheet.get_public_path(), self.context["request"])


class ListedDrawSerializer(DrawSheetSerializer):
    revision = serializers.IntegerField(source="revision_number")
    team_names = serializers.ListField(child=serializers.CharField())

    class Meta(DrawSheetSerializer.Meta):
        fields = [*DrawSheetSerializer.Meta.fields, "revision", "team_names"]


class SavedDrawnPlayerSerializer(SheetSeatSerializer, DrawnPlayerSerializer):
    pass


class SavedDrawnTeamSerializer(DrawnTeamSerializer):
    players = SavedDrawnPlayerSerializer(many=True)


class SavedDrawSerializer(SheetSerializer, DrawnTeamsSerializer, DrawSheetSerializer):  # type: ignore[misc]
    teams = SavedDrawnTeamSerializer(many=True)
    bench = SavedDrawnPlayerSerializer(many=True)
    substitutes = SavedDrawnPlayerSerializer(many=True)
    odds = figure("With two teams, the first one's chance.")

    class Meta(DrawSheetSerializer.Meta):
        fields = [
            *SheetSerializer().fields,
            "url",
            "roster",
            "created_at",
            "odds",
            "bench",
            *DrawnTeamsSerializer().fields,
        ]
