from typing import Any

from rest_framework import serializers

from rosters.common.api.fields import CountedList, LeagueObjectField
from rosters.common.api.permissions import token_of
from rosters.common.links import public_url
from rosters.leagues.services import invitations, leagues
from rosters.models import Invitation, League, Membership, PlayerClaim, Role
from rosters.models.leagues import Queue

MAX_DAYS = 365
KIND = {"kind": {"help_text": "`lol` scores players from Riot's matches; in `rated`, organisers rate them."}}

LOL_CLAIM_FIELDS = ("riot_id", "main_role", "offered_roles")


class NewLeagueSerializer(serializers.ModelSerializer):
    class Meta:
        model = League
        fields = ["name", "kind", "model"]
        extra_kwargs = KIND


class LeagueSerializer(serializers.ModelSerializer):
    """A league of kind `lol` has `model`, `queues`, `history_depth` and `reads_tournament_games`; a `rated` one
    has the other switches."""

    url = serializers.SerializerMethodField()
    level = serializers.ChoiceField(Membership.Level.choices, read_only=True, help_text="The caller's level.")
    member_id = serializers.IntegerField(read_only=True, help_text="The caller's id among the members.")
    queues = CountedList(
        child=serializers.ChoiceField(Queue.choices), min_length=1, max_length=len(Queue), required=False
    )

    class Meta:
        model = League
        fields = ["slug", "kind", "url", "is_demo", "level", "member_id", *leagues.SETTINGS]
        read_only_fields = ["slug", "kind"]
        extra_kwargs = KIND

    def get_url(self, league: League) -> str:
        return public_url(league.get_absolute_url(), self.context["request"])

    def to_representation(self, league: League) -> dict[str, Any]:
        foreign = leagues.foreign_settings(league)
        return {name: value for name, value in super().to_representation(league).items() if name not in foreign}


class MemberSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username")
    player = serializers.IntegerField(
        source="player_id", allow_null=True, help_text="The id of the member's own player; null if they have none."
    )

    class Meta:
        model = Membership
        fields = ["id", "username", "level", "player", "joined_at"]


class MemberChangeSerializer(serializers.Serializer):
    level = serializers.ChoiceField(Membership.Level.choices, help_text="Only an owner can change it.")
    player = LeagueObjectField("players", allow_null=True, help_text="Null unlinks the member's player.")


class ClaimSerializer(serializers.ModelSerializer):
    member = serializers.IntegerField(source="membership_id", help_text="The id of the member who asks.")
    username = serializers.CharField(source="membership.user.username")
    name = serializers.CharField(help_text="The player's. Where `player` is null, approval adds a player of this name.")
    offered_roles = serializers.ListField(child=serializers.ChoiceField(Role.choices), required=False)

    class Meta:
        model = PlayerClaim
        fields = ["id", "member", "username", "player", "name", *LOL_CLAIM_FIELDS, "created_at"]

    def to_representation(self, claim: PlayerClaim) -> dict[str, Any]:
        foreign = () if claim.membership.league.is_lol else LOL_CLAIM_FIELDS
        return {name: value for name, value in super().to_representation(claim).items() if name not in foreign}


class NewClaimSerializer(serializers.Serializer):
    player = LeagueObjectField("players", required=False, help_text="The id of the player who you are.")
    name = serializers.CharField(max_length=80, required=False, help_text="To be added as a new player instead.")
    riot_id = serializers.CharField(max_length=100, required=False, help_text="Linked on approval, as roles are set.")
    main_role = serializers.ChoiceField(Role.choices, required=False)
    offered_roles = CountedList(child=serializers.ChoiceField(Role.choices), max_length=len(Role), required=False)


class ClaimOutcomeSerializer(serializers.Serializer):
    player = serializers.IntegerField(allow_null=True, help_text="Null for a new name, until it is approved.")
    approved = serializers.BooleanField(help_text="An admin's own claim holds at once.")


class InvitationSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "url", "player", "created_at", "expires_at"]
        extra_kwargs = {"player": {"help_text": "The id of the player that it gives; null if it is for anyone."}}

    def get_url(self, invitation: Invitation) -> str | None:
        """Null for a read-only token, whose holder could otherwise join and write."""
        request = self.context["request"]
        token = token_of(request)
        return None if token and not token.can_write else public_url(invitation.get_absolute_url(), request)


class NewInvitationSerializer(serializers.Serializer):
    player = LeagueObjectField(
        "players", required=False, allow_null=True, help_text="Makes it personal: it works once, and gives this player."
    )
    days = serializers.IntegerField(
        min_value=1,
        max_value=MAX_DAYS,
        default=invitations.DEFAULT_DAYS,
        allow_null=True,
        help_text="How long it works; null for until it is revoked.",
    )
