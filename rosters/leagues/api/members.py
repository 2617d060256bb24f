from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.leagues.serializers import (
    ClaimOutcomeSerializer,
    ClaimSerializer,
    MemberChangeSerializer,
    MemberSerializer,
    NewClaimSerializer,
)
from rosters.leagues.services import claims, members
from rosters.models import Membership, PlayerClaim


@extend_schema(tags=["members"])
class MembersView(LeagueView):
    read_level = access.ADMIN
    queryset = Membership.objects.none()
    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Membership]:
        return members.with_players(self.league.memberships.select_related("user"))


class MemberList(ListModelMixin, MembersView):
    def get(self, request: Request, slug: str) -> Response:
        """The league's members. For admins."""
        return self.list(request)


class MemberDetail(MembersView):
    write_level = access.MEMBER

    @extend_schema(request=MemberChangeSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        """Change a member's level or player. For admins."""
        access.require_level(self.member, access.ADMIN)
        members.update_member(self.member, self.get_object(), **self.read_body(MemberChangeSerializer, partial=True))
        return Response(self.get_serializer(self.get_object()).data)

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Remove a member, or with your own `member_id` leave the league. The player stays."""
        members.remove_member(self.member, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["members"])
class ClaimsView(LeagueView):
    read_level = access.ADMIN
    queryset = PlayerClaim.objects.none()
    serializer_class = ClaimSerializer

    def get_queryset(self) -> QuerySet[PlayerClaim]:
        return claims.open_claims(self.league)


class ClaimList(ListModelMixin, ClaimsView):
    write_level = access.MEMBER

    def get(self, request: Request, slug: str) -> Response:
        """The claims that wait for an answer. For admins."""
        return self.list(request)

    @extend_schema(request=NewClaimSerializer, responses={201: ClaimOutcomeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Ask to be known as a player. Give either `player` or `name`."""
        claim = claims.claim_player(self.member, **self.read_body(NewClaimSerializer))
        return Response({"player": claim.player_id, "approved": self.member.is_admin}, status.HTTP_201_CREATED)


class ClaimDetail(DestroyModelMixin, ClaimsView):
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Refuse a claim."""
        return self.destroy(request)

    def perform_destroy(self, instance: PlayerClaim) -> None:
        members.refuse_claims(self.get_queryset().filter(pk=instance.pk))


class ClaimApproval(ClaimsView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Approve a claim: the player becomes the member's."""
        claims.approve_claim(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)
