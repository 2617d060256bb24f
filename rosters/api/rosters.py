from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request

from rosters import access
from rosters.api.base import LeagueView
from rosters.api.fields import PlayersField
from rosters.downloads import csv_download
from rosters.models import Player, Roster
from rosters.services import rosters


class RosterSerializer(serializers.ModelSerializer):
    players = PlayersField(required=False, help_text="The ids of all of its players.")

    class Meta:
        model = Roster
        fields = ["id", "name", "players"]

    def create(self, validated_data: dict[str, Any]) -> Roster:
        return rosters.create_roster(self.context["member"].league, **validated_data)

    def update(self, instance: Roster, validated_data: dict[str, Any]) -> Roster:
        return rosters.update_roster(instance, **validated_data)


class RosterView(LeagueView):
    kind = access.RATED
    queryset = Roster.objects.none()
    serializer_class = RosterSerializer

    def get_queryset(self) -> QuerySet[Roster]:
        return self.league.rosters.prefetch_related(Prefetch("players", Player.objects.only("pk")))


@extend_schema_view(get=extend_schema(summary="List the rosters"), post=extend_schema(summary="Create a roster"))
class RosterList(RosterView, generics.ListCreateAPIView):
    pass


@extend_schema_view(
    get=extend_schema(summary="Read a roster"),
    patch=extend_schema(summary="Rename a roster or set its players"),
    delete=extend_schema(summary="Delete a roster and its rules; its players stay in the league"),
)
class RosterDetail(RosterView, generics.RetrieveUpdateDestroyAPIView):
    http_method_names = ["get", "head", "patch", "delete"]

    def perform_destroy(self, instance: Roster) -> None:
        rosters.delete_roster(instance)


class RosterExport(RosterView):
    read_level = access.ADMIN

    def get_queryset(self) -> QuerySet[Roster]:
        return self.league.rosters.all()

    @extend_schema(summary="Download a roster as CSV that imports back", responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str, pk: int) -> HttpResponse:
        roster = self.get_object()
        return csv_download(roster.name, rosters.export_roster(roster))
