from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access, limits
from rosters.common.api.base import BaseView, LeagueView
from squads.lifecycle import services
from squads.lifecycle.exporting import download_league
from squads.lifecycle.serializers import AccountDeletionSerializer, LeagueDeletionSerializer


@extend_schema(tags=["leagues"])
class LeagueExport(LeagueView):
    read_level = access.OWNER

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> FileResponse:
        """Download players.csv, with the ratings, and results.csv. Both import back."""
        return download_league(self.league)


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
