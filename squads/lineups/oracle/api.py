from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from riot_sync.models import Participation
from rosters.common.access import LOL
from rosters.common.api.base import LeagueView
from squads.lineups.oracle.evidence import Evidence, load_evidence
from squads.lineups.oracle.serializers import EvidenceSerializer
from squads.profiles.serializers.profiles import PlayedMatchSerializer


class CitationBase(LeagueView):
    kind = LOL

    @cached_property
    def evidence(self) -> Evidence:
        return load_evidence(self.league, self.kwargs["pk"], self.kwargs["revision"], self.kwargs["number"])


class CitationView(CitationBase):
    serializer_class = EvidenceSerializer

    def get(self, request: Request, **path: Any) -> Response:
        """One number of a report: what it means, and the league's own games behind it."""
        return Response(self.get_serializer(self.evidence).data)


class CitedMatchesView(ListModelMixin, CitationBase):
    serializer_class = PlayedMatchSerializer
    queryset = Participation.objects.none()

    def get_queryset(self) -> QuerySet[Participation]:
        return self.evidence.matches.select_related("match").defer("match__packed_seats")

    @extend_schema(responses=PlayedMatchSerializer(many=True))
    def get(self, request: Request, **path: Any) -> Response:
        """The Riot matches behind a number of a report, as its first player played them, newest first."""
        return self.list(request)
