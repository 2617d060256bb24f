from typing import Any

from django.db import transaction
from rest_framework import serializers

from riot_sync.accounts import MAX_ACCOUNTS_A_PLAYER, set_accounts
from riot_sync.models import Account
from riot_sync.riot_ids import RiotId, parse_riot_id
from rosters.common import access
from rosters.common.api.fields import CountedList, LeagueObjectField
from rosters.files import MAX_RATING
from rosters.files.person import MAX_TAG_LENGTH, MAX_TAGS
from rosters.models import Membership, Player, Role
from rosters.models.players import MAX_ENTERED_RANK
from rosters.players.forms.sheet import checked_tags
from rosters.players.services.players import LOL_FIELDS, add_player, edit_player
from rosters.players.services.ratings import rate_players
from squads.profiles.queries import accounts_of

ONLY_LOL, ONLY_RATED = LOL_FIELDS | {"riot_ids"}, frozenset({"rating"})


class RiotIdField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"max_length": 100, "help_text": "Name#TAG", **kwargs})

    def run_validation(self, data: Any = serializers.empty) -> RiotId:
        return parse_riot_id(super().run_validation(data))


class RiotIdsField(CountedList):
    child = RiotIdField()

    def get_attribute(self, instance: Player) -> list[Account]:
        return accounts_of(instance)


class RolesField(CountedList):
    child = serializers.ChoiceField(Role.choices)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"required": False, "max_length": len(Role), **kwargs})

    def to_internal_value(self, data: Any) -> list[str]:
        chosen = super().to_internal_value(data)
        return [role for role in Role.values if role in chosen]


class PlayerSerializer(serializers.ModelSerializer):
    """A rated league has no Riot IDs, roles or rank, and a League of Legends league no rating."""

    url = serializers.SerializerMethodField(help_text="The path of the player's page.")
    tags = CountedList(child=serializers.CharField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, required=False)
    rating = serializers.FloatField(
        min_value=0,
        max_value=MAX_RATING,
        required=False,
        allow_null=True,
        help_text="Sent, it is your rating. Read, it is the organisers' mean, and left out where that is hidden.",
    )
    riot_ids = RiotIdsField(max_length=MAX_ACCOUNTS_A_PLAYER, required=False, help_text="All of the player's accounts.")
    offered_roles = RolesField()
    refused_roles = RolesField()
    entered_rank = serializers.IntegerField(
        min_value=0,
        max_value=MAX_ENTERED_RANK,
        required=False,
        allow_null=True,
        help_text="Ladder points: 400 a tier from Iron IV, so Gold IV is 1200. Admins only, as are tags and ratings.",
    )

    class Meta:
        model = Player
        fields = [
            *("id", "name", "url", "is_guest", "discord_id", "tags", "rating"),
            *("riot_ids", "main_role", "offered_roles", "refused_roles", "entered_rank"),
        ]

    @property
    def member(self) -> Membership:
        return self.context["member"]  # type: ignore[no-any-return]

    @property
    def foreign_fields(self) -> frozenset[str]:
        return ONLY_RATED if self.member.league.is_lol else ONLY_LOL

    def to_representation(self, instance: Player) -> dict[str, Any]:
        hidden = set(self.foreign_fields)
        if not self.member.sees_ratings and instance.user_id != self.member.user_id:
            hidden |= {"rating", "tags"}  # a tag such as "beginner" is a rating too
        return {name: value for name, value in super().to_representation(instance).items() if name not in hidden}

    def get_url(self, player: Player) -> str:
        return player.get_absolute_url()

    def validate_tags(self, tags: list[str]) -> list[str]:
        return checked_tags(",".join(tags))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if foreign := {name for name in self.foreign_fields & attrs.keys() if attrs[name] not in (None, "", [])}:
            raise serializers.ValidationError(dict.fromkeys(foreign, "This kind of league has no such field."))
        return {name: value for name, value in attrs.items() if name not in self.foreign_fields}

    @transaction.atomic
    def save(self, **kwargs: Any) -> Player:
        details = dict(self.validated_data)
        extras = {name: details.pop(name) for name in ("riot_ids", "rating") if name in details}
        if self.instance:
            player = edit_player(self.member, self.instance, **details)
        else:
            player = add_player(self.member.league, **details)
        if "riot_ids" in extras:
            set_accounts(player, extras["riot_ids"])
        if "rating" in extras:
            access.require_level(self.member, access.ADMIN)
            rate_players(self.member, {player: extras["rating"]})
        return player


class AccountSerializer(serializers.ModelSerializer):
    riot_id = RiotIdField()

    class Meta:
        model = Account
        fields = ["id", "riot_id", "platform", "solo_label", "flex_label", "is_imported", "problem"]
        read_only_fields = fields


class PlayerMergeSerializer(serializers.Serializer):
    into = LeagueObjectField("players", help_text="The player who stays.")
