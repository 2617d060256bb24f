from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers

from rosters import access
from rosters.api.base import LeagueView
from rosters.api.fields import LeagueObjectField, PlayersField
from rosters.models import Rule
from rosters.services import rules


class RuleSerializer(serializers.ModelSerializer):
    roster = LeagueObjectField("rosters", required=False, allow_null=True, help_text="Null for the whole league.")
    players = PlayersField(default=list, max_length=rules.MAX_RULE_PLAYERS)

    class Meta:
        model = Rule
        fields = ["id", "kind", "roster", "players", "team", "tag"]
        extra_kwargs = {"team": {"min_value": 0, "max_value": rules.MAX_PINNED_TEAM - 1}}

    def create(self, validated_data: dict[str, Any]) -> Rule:
        return rules.add_rule(self.context["member"].league, **validated_data)


class RuleView(LeagueView):
    read_level = access.ADMIN
    queryset = Rule.objects.none()
    serializer_class = RuleSerializer

    def get_queryset(self) -> QuerySet[Rule]:
        return self.league.rules.select_related("roster").prefetch_related("players")


@extend_schema_view(
    get=extend_schema(summary="List the rules"),
    post=extend_schema(summary="Add a rule; League of Legends leagues take only league-wide together and apart"),
)
class RuleList(RuleView, generics.ListCreateAPIView):
    pass


@extend_schema_view(get=extend_schema(summary="Read a rule"), delete=extend_schema(summary="Delete a rule"))
class RuleDetail(RuleView, generics.RetrieveDestroyAPIView):
    def perform_destroy(self, instance: Rule) -> None:
        rules.delete_rule(instance)
