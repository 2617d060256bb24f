from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access, limits
from rosters.common.api.base import BaseView, LeagueView
from rosters.leagues.api.leagues import leagues_of
from rosters.leagues.serializers import LeagueSerializer
from rosters.leagues.services.leagues import require_may_create
from squads.lifecycle import services
from squads.lifecycle.moving.exporting import download_league
from squads.lifecycle.moving.importing import import_league
from squads.lifecycle.serializers import AccountDeletionSerializer, LeagueDeletionSerializer, LeagueImportSerializer


@extend_schema(tags=["leagues"])
class LeagueExport(LeagueView):
    read_level = access.OWNER

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> FileResponse:
        """Download the whole league for `POST leagues/import/`, zipped with players.csv and results.csv."""
        return download_league(self.league)


@extend_schema(tags=["leagues"])
class LeagueImport(BaseView):
    parser_classes = [MultiPartParser]
    serializer_class = LeagueSerializer

    @extend_schema(request=LeagueImportSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request) -> Response:
        """Make a new league from an export, owned by the caller."""
        require_may_create(self.user)
        league = import_league(self.user, **self.read_body(LeagueImportSerializer))
        return Response(self.get_serializer(leagues_of(self).get(pk=league.pk)).data, status.HTTP_201_CREATED)


@extend_schema(tags=["leagues"])
class LeagueDeletion(LeagueView):
    read_level = write_level = access.OWNER

    @extend_schema(request=LeagueDeletionSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Delete the league and everything in it, for good."""
        services.delete_league(self.member, **self.read_body(LeagueDeletionSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["account"])
class AccountDeletion(BaseView):
    @extend_schema(request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account for good, with their players and every league that has no other member."""
        services.delete_account(
            self.user, self.read_body(AccountDeletionSerializer)["password"], limits.visitor(request)
        )
        return Response(status=status.HTTP_204_NO_CONTENT)
