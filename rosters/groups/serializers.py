from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import LeagueObjectField, PlayersField
from rosters.groups.services import rosters, rules
from rosters.models import Roster, Rule


class RosterSerializer(serializers.ModelSerializer):
    players = PlayersField(required=False, help_text="The ids of all of its players.")

    class Meta:
        model = Roster
        fields = ["id", "name", "players"]

    def create(self, validated_data: dict[str, Any]) -> Roster:
        return rosters.create_roster(self.context["member"].league, **validated_data)

    def update(self, instance: Roster, validated_data: dict[str, Any]) -> Roster:
        return rosters.update_roster(instance, **validated_data)


class RuleSerializer(serializers.ModelSerializer):
    roster = LeagueObjectField("rosters", required=False, allow_null=True, help_text="Null for the whole league.")
    players = PlayersField(
        default=list, max_length=rules.MAX_RULE_PLAYERS, help_text="The ids of the players whom it is about."
    )

    class Meta:
        model = Rule
        fields = ["id", "kind", "roster", "players", "team", "tag"]
        extra_kwargs = {
            "kind": {"help_text": "What the rule asks for."},
            "team": {"min_value": 0, "max_value": rules.MAX_PINNED_TEAM - 1},
        }

    def create(self, validated_data: dict[str, Any]) -> Rule:
        return rules.add_rule(self.context["member"].league, **validated_data)
