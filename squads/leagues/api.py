from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from rosters import access, limits
from rosters.api.accounts import MAX_PASSWORD_LENGTH
from rosters.api.base import BaseView, LeagueView
from squads.leagues import deleting
from squads.leagues.exporting import download_league
from squads.leagues.forms import MAX_TYPED_NAME


class LeagueDeletionSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_TYPED_NAME, help_text="The league's name, to confirm.")


class AccountDeletionSerializer(serializers.Serializer):
    password = serializers.CharField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)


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
        deleting.delete_league(self.member, **self.read_body(LeagueDeletionSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["account"])
class AccountDeletion(BaseView):
    @extend_schema(request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account for good, with their players and every league that has no other member."""
        deleting.delete_account(
            self.user, self.read_body(AccountDeletionSerializer)["password"], limits.visitor(request)
        )
        return Response(status=status.HTTP_204_NO_CONTENT)
