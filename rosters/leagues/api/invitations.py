from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access, limits
from rosters.common.api.base import BaseView, LeagueView
from rosters.leagues.api.leagues import leagues_of
from rosters.leagues.serializers import InvitationSerializer, LeagueSerializer, NewInvitationSerializer
from rosters.leagues.services import invitations
from rosters.models import Invitation


@extend_schema(tags=["invitations"])
class InvitationsView(LeagueView):
    read_level = access.ADMIN
    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.open_invitations(self.league)


class InvitationList(ListModelMixin, InvitationsView):
    def get(self, request: Request, slug: str) -> Response:
        """The invitations that still work. For admins."""
        return self.list(request)

    @extend_schema(request=NewInvitationSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make an invitation link."""
        invitation = invitations.invite(self.member, **self.read_body(NewInvitationSerializer))
        return Response(self.get_serializer(invitation).data, status.HTTP_201_CREATED)


class InvitationDetail(DestroyModelMixin, InvitationsView):
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Revoke an invitation."""
        return self.destroy(request)


@extend_schema(tags=["invitations"])
class Join(BaseView):
    serializer_class = LeagueSerializer

    @extend_schema(request=None)
    def post(self, request: Request, token: str) -> Response:
        """Accept an invitation. The token is the last part of its link."""
        invitation = invitations.find_invitation(token, limits.visitor(request))
        if invitation is None:
            raise NotFound("This invitation has expired, been used or been revoked.")
        invitations.accept_invitation(invitation, self.user)
        return Response(self.get_serializer(leagues_of(self).get(pk=invitation.league_id)).data)
