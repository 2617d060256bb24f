from collections.abc import Callable
from functools import cache

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework import serializers
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from config.health import Health
from riot_sync.serializers import RiotKeyStatusSerializer
from rosters.common.api.base import BaseView
from rosters.common.api.permissions import SiteAdmin


class PulseSerializer(serializers.Serializer):
    is_alive = serializers.BooleanField(help_text="Whether it has been heard from lately.")
    seen_at = serializers.DateTimeField(allow_null=True, help_text="When it was last heard from; null if never.")


class SetUpWarningSerializer(serializers.Serializer):
    message = serializers.CharField(source="msg", help_text="What is amiss.")
    hint = serializers.CharField(help_text="How to mend it.")


class SiteStatusSerializer(serializers.Serializer):
    version = serializers.CharField(help_text="The version of Evensides.")
    database = serializers.CharField(help_text="SQLite or PostgreSQL.")
    disk_has_room = serializers.BooleanField(allow_null=True, help_text="Of SQLite's file; null on PostgreSQL.")
    redis_is_alive = serializers.BooleanField(allow_null=True, help_text="Null on a site without Redis.")
    worker = PulseSerializer(help_text="The process that does background jobs.")
    beat = PulseSerializer(help_text="The process that starts scheduled jobs.")
    key = RiotKeyStatusSerializer(help_text="The site's Riot key.")
    warnings = SetUpWarningSerializer(many=True, help_text="What is amiss in the set-up.")


@extend_schema(tags=["site"])
class SiteStatus(BaseView):
    permission_classes = [SiteAdmin]
    serializer_class = SiteStatusSerializer

    def get(self, request: Request) -> Response:
        """Whether each part of the site is alive, and what is amiss in its set-up."""
        return Response(self.get_serializer(Health()).data)


@cache
def schema_as(renderer: Callable[[], BaseRenderer]) -> bytes | str:
    """Made once a process, as it takes a third of a second and changes only with the code."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return renderer().render(schema, renderer_context={})


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        text = schema_as(type(renderer))  # type: ignore[arg-type]
        return HttpResponse(text, content_type=f"{renderer.media_type}; charset=utf-8")
