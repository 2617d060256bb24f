from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import BaseView, LeagueView
from rosters.common.api.permissions import SiteAdmin
from squads.discord.app.serializers import (
    DiscordAppSerializer,
    DiscordAppTestSerializer,
    DiscordChannelSerializer,
    JoinRequestSerializer,
    NewDiscordAppSerializer,
)
from squads.discord.app.services import approving, channels, joining, setup
from squads.models import DiscordChannel, JoinRequest


@extend_schema(tags=["site"])
class AppDetail(BaseView):
    permission_classes = [SiteAdmin]
    serializer_class = DiscordAppSerializer

    def get(self, request: Request) -> Response:
        """The site's Discord app, and the addresses to paste into Discord's portal. Secrets are never given out."""
        return Response(self.get_serializer(setup.status(request)).data)

    @extend_schema(request=NewDiscordAppSerializer)
    def put(self, request: Request) -> Response:
        """Check the values with Discord, keep them if they work, and register the commands. One left out stays."""
        setup.save_app(**self.read_body(NewDiscordAppSerializer))
        return self.get(request)

    def delete(self, request: Request) -> Response:
        """Remove the saved values. Those in the environment apply again."""
        setup.remove_app()
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["site"])
class AppTest(BaseView):
    permission_classes = [SiteAdmin]

    @extend_schema(request=None, responses=DiscordAppTestSerializer)
    def post(self, request: Request) -> Response:
        """Check the app with Discord, register its commands again, and say what is left to do in the portal."""
        return Response({"steps": setup.try_app(request)})


@extend_schema(tags=["discord"])
class ChannelDetail(LeagueView):
    read_level = access.ADMIN
    serializer_class = DiscordChannelSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The channel in which the app runs the league. 404 until an admin has used /connect in one."""
        return Response(self.get_serializer(get_object_or_404(DiscordChannel, league=self.league)).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Choose whether newcomers join at once."""
        if changes := self.read_body(DiscordChannelSerializer, partial=True):
            channels.choose_joining(self.league, **changes)
        return self.get(request, slug)

    def delete(self, request: Request, slug: str) -> Response:
        """Disconnect the channel. Those who joined through it stay members."""
        channels.disconnect(self.league)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["discord"])
class JoinRequestView(LeagueView):
    read_level = access.ADMIN
    queryset = JoinRequest.objects.none()
    serializer_class = JoinRequestSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[JoinRequest]:
        return joining.open_requests(self.league)


class JoinRequestList(ListModelMixin, JoinRequestView):
    def get(self, request: Request, **kwargs: Any) -> Response:
        """Those in the channel who wait to be let in, oldest first."""
        return self.list(request)


class JoinRequestDetail(JoinRequestView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Let them in as the player that they named, and carry out their In or Out."""
        approving.let_in(self.member, self.get_object().pk)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Decline. They may ask again."""
        joining.decline(self.member, self.get_object().pk)
        return Response(status=status.HTTP_204_NO_CONTENT)
