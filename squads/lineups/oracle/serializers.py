from rest_framework import serializers

from rosters.common.links import public_url
from squads.lineups.oracle.findings import Stat
from squads.lineups.oracle.reading import ShownCitation


class CitationSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="The words of the section's text that state the number.")
    stat = serializers.ChoiceField([stat.value for stat in Stat], help_text="Which figure this is.")
    value = serializers.FloatField(help_text="A losing streak is negative, and a rank is in ladder points.")
    sample_size = serializers.IntegerField(help_text="The games that the number rests on; 0 for a rank.")
    players = serializers.ListField(
        child=serializers.IntegerField(), help_text="The ids of the players whom it is about."
    )
    url = serializers.SerializerMethodField(help_text="The page with the games behind it; REST has the same path.")

    def get_url(self, citation: ShownCitation) -> str:
        return public_url(citation.path, self.context.get("request"))


class SectionSerializer(serializers.Serializer):
    title = serializers.CharField()
    text = serializers.CharField(help_text="Plain text, a paragraph a line.")
    citations = CitationSerializer(many=True, help_text="The evidence for each number in `text`.")


class CitedResultSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="result.pk")
    played_at = serializers.DateTimeField(source="result.played_at")
    won = serializers.BooleanField(
        source="outcome", allow_null=True, help_text="By the first player, as the result stood then; null for a tie."
    )
    changed = serializers.BooleanField(source="has_changed", help_text="Corrected or voided since.")


class EvidenceSerializer(serializers.Serializer):
    citation = CitationSerializer(source="shown", help_text="The number that is explained.")
    meaning = serializers.CharField(help_text="What the number is, in words.")
    intact = serializers.BooleanField(source="is_intact", help_text="False if some of its games are gone or changed.")
    in_house_games = CitedResultSerializer(many=True, help_text="The league's own games that it rests on.")
