from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.common.api.permissions import token_of
from rosters.common.links import public_url
from squads.models import Answer, AnswerChange, Newcomer, Night
from squads.nights import serializers as nights
from squads.nights.services.nights import FORMAT_FIELDS
from squads.signup.lists import SignUpList, player_ids
from squads.signup.services.plans import DETAIL_FIELDS

WEEKLY = "The next week's night opens by itself, at the same local time."


class TimedSerializer(nights.NightFormatSerializer):
    starts_at = serializers.DateTimeField(help_text="When it is to start.")
    is_weekly = serializers.BooleanField(required=False, help_text=WEEKLY)


class NightChangeSerializer(TimedSerializer):
    """Once a night has started, only its format can change."""

    from_now_on = serializers.BooleanField(required=False, help_text="Later weeks take its time and details too.")

    class Meta(TimedSerializer.Meta):
        fields = ["starts_at", "is_weekly", "from_now_on", *DETAIL_FIELDS, *FORMAT_FIELDS]


class NightToPlanSerializer(TimedSerializer):
    time_zone = serializers.CharField(required=False, help_text="Such as Europe/Oslo. By default, the site's.")

    class Meta(TimedSerializer.Meta):
        fields = ["starts_at", "is_weekly", "time_zone", *DETAIL_FIELDS, *FORMAT_FIELDS]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if self.initial_data.get("players") or self.initial_data.get("text"):
            raise serializers.ValidationError({"starts_at": "Give either a time to plan for, or those present."})
        return attrs


NEW_NIGHT = PolymorphicProxySerializer("NightOrPlan", [nights.NewNightSerializer, NightToPlanSerializer], None)


class AnswerSerializer(serializers.Serializer):
    answer = serializers.ChoiceField(
        ["in", "out"], help_text="Whether they are coming. Once the night is full, `in` joins the waiting list."
    )
    guest = serializers.CharField(
        max_length=80, required=False, allow_blank=True, help_text="The name of someone they bring; empty for nobody."
    )


class ChatListSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_TEXT_LENGTH, help_text="The chat's list, with reserves and who is out.")
    add_guests = serializers.BooleanField(default=False, help_text="Add its unknown names as guests.")


def sign_up_link(night: Night, request: Request) -> str:
    """Anyone can answer through it, so a token that only reads does not get it."""
    token = token_of(request)
    if night.plan is None or (token and not token.can_write):
        return ""
    return public_url(night.plan.get_absolute_url(), request)


class ListedPlannedNightSerializer(nights.ListedNightSerializer):
    is_weekly = serializers.BooleanField(source="plan.is_weekly", default=False, help_text=WEEKLY)
    time_zone = serializers.CharField(source="plan.time_zone", allow_null=True, help_text="Where it was planned.")
    link = serializers.SerializerMethodField(help_text="The sign-up link, if any. Empty for a read-only token.")

    class Meta(nights.ListedNightSerializer.Meta):
        fields = [
            *nights.ListedNightSerializer.Meta.fields,
            "starts_at",
            *DETAIL_FIELDS,
            "is_weekly",
            "time_zone",
            "link",
        ]

    def get_link(self, night: Night) -> str:
        return sign_up_link(night, self.context["request"])


class BroughtGuestSerializer(serializers.Serializer):
    name = serializers.CharField()
    brought_by = serializers.IntegerField(help_text="A player's id.")
    is_going = serializers.BooleanField(help_text="False while they wait for a place.")


@extend_schema_field(serializers.ListField(child=serializers.IntegerField()))
class AnsweredIds(serializers.ReadOnlyField):
    def to_representation(self, value: list[Answer]) -> list[int]:
        return player_ids(value)


class SignUpSerializer(serializers.Serializer):
    going = AnsweredIds(help_text="The ids of the players who have a place, in the order of answering.")
    waiting = AnsweredIds(help_text="Those who wait for a place, the next first.")
    out = AnsweredIds(help_text="Those who said that they are out.")
    promoted = AnsweredIds(help_text="Those of `going` who had to wait.")
    guests = serializers.SerializerMethodField(help_text="They take places too, and get ids when the night starts.")

    @extend_schema_field(BroughtGuestSerializer(many=True))
    def get_guests(self, listed: SignUpList) -> list[dict[str, Any]]:
        guests = (each for each in listed.going + listed.waiting if each.guest)
        return [{"name": each.guest, "brought_by": each.player_id, "is_going": each in listed.going} for each in guests]


class PlannedNightSerializer(SignUpSerializer, nights.OverviewSerializer, ListedPlannedNightSerializer):
    class Meta(ListedPlannedNightSerializer.Meta):
        fields = [
            *ListedPlannedNightSerializer.Meta.fields,
            *nights.OverviewSerializer().fields,
            *SignUpSerializer().fields,
        ]


class ReadNightSerializer(PlannedNightSerializer):
    unknown = serializers.ListField(child=serializers.CharField(), help_text="Names in `text` that were not added.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was left out of `text`, and why.")

    class Meta(PlannedNightSerializer.Meta):
        fields = [*PlannedNightSerializer.Meta.fields, "unknown", "notes"]


class ChatTextsSerializer(serializers.Serializer):
    list = serializers.CharField(help_text="Who is in, waiting and out.")
    reminder = serializers.CharField(help_text="It names those who have not answered.")
    recap = serializers.CharField(help_text="Empty until a game has been played.")


class AnswerChangeSerializer(serializers.ModelSerializer):
    by = serializers.CharField(source="by.username", allow_null=True, help_text="Null if nobody was logged in.")

    class Meta:
        model = AnswerChange
        fields = ["id", "player", "is_in", "has_guest", "via", "by", "is_undone", "created_at"]


class NewcomerSerializer(serializers.ModelSerializer):
    class Meta:
        model = Newcomer
        fields = ["id", "name"]


class CalendarSerializer(serializers.Serializer):
    url = serializers.CharField(allow_null=True, help_text="The feed's address. Null until a night has been planned.")
