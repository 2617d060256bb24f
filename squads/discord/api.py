from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from squads.discord import services
from squads.discord.serializers import NewWebhookSerializer, WebhookSerializer
from squads.models import Webhook


@extend_schema(tags=["discord"])
class WebhookView(LeagueView):
    read_level = access.ADMIN
    serializer_class = WebhookSerializer


class WebhookDetail(WebhookView):
    def get(self, request: Request, slug: str) -> Response:
        """What is posted to Discord, and how the last post went. 404 if the league has no webhook."""
        return Response(self.get_serializer(get_object_or_404(Webhook, league=self.league)).data)

    @extend_schema(request=NewWebhookSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Set or replace the league's webhook."""
        webhook = services.set_webhook(self.league, **self.read_body(NewWebhookSerializer))
        return Response(self.get_serializer(webhook).data)

    def patch(self, request: Request, slug: str) -> Response:
        """Choose what is posted."""
        webhook = services.choose_posts(self.league, **self.read_body(WebhookSerializer, partial=True))
        return Response(self.get_serializer(webhook).data)

    def delete(self, request: Request, slug: str) -> Response:
        """Remove the webhook, and whatever waits to be posted."""
        services.remove_webhook(self.league)
        return Response(status=status.HTTP_204_NO_CONTENT)


class WebhookTest(WebhookView):
    @extend_schema(request=None, responses={202: WebhookSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queue a test message. Read the webhook until `is_testing` is false to learn how it went."""
        return Response(self.get_serializer(services.send_test(self.league)).data, status.HTTP_202_ACCEPTED)
