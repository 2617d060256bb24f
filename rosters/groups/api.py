from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request

from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.common.downloads import csv_download
from rosters.groups.serializers import RosterSerializer, RuleSerializer
from rosters.groups.services import rosters, rules
from rosters.models import Player, Roster, Rule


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


class RuleView(LeagueView):
    read_level = access.ADMIN
    queryset = Rule.objects.none()
    serializer_class = RuleSerializer

    def get_queryset(self) -> QuerySet[Rule]:
        return self.league.rules.select_related("roster").prefetch_related("players")


@extend_schema_view(
    get=extend_schema(summary="List the rules"),
    post=extend_schema(summary="Add a rule; League of Legends leagues take only league-wide together and apart"),
)
class RuleList(RuleView, generics.ListCreateAPIView):
    pass


@extend_schema_view(get=extend_schema(summary="Read a rule"), delete=extend_schema(summary="Delete a rule"))
class RuleDetail(RuleView, generics.RetrieveDestroyAPIView):
    def perform_destroy(self, instance: Rule) -> None:
        rules.delete_rule(instance)
