"""Draws and share links that need no login."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.mixins import ListModelMixin
from rest_framework.permissions import SAFE_METHODS, AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import limits
from rosters.common.api.base import BaseView
from rosters.common.api.permissions import WholeAccount, require_whole_account
from rosters.common.downloads import csv_download
from squads.common.timing import server_timing
from squads.draws.named_rules import NameIndex, within_limit
from squads.draws.options import splits_remembered
from squads.draws.refusals import refusing
from squads.draws.serializers.replies import (
    DrawnTeamsSerializer,
    NewShareLinkSerializer,
    QuickDrawReplySerializer,
    ShareLinkSerializer,
)
from squads.draws.serializers.requests import ExportedDrawSerializer, QuickDrawSerializer
from squads.draws.services.shares import delete_share, share_split
from squads.draws.splits import Split, draw_split, given_split, renamed
from squads.draws.summaries import as_csv, summarise, with_reading
from squads.engine.draws import Apart, Rule, Together
from squads.models import Share

CSV = {(200, "text/csv"): str}


class OpenView(BaseView):
    permission_classes = [AllowAny]


class DrawView(OpenView):
    @extend_schema(
        summary="Draw teams, and store nothing",
        request=QuickDrawSerializer,
        responses=QuickDrawReplySerializer,
    )
    def post(self, request: Request) -> Response:
        body = self.read_body(QuickDrawSerializer)
        split = _split_for(body)
        return Response(with_reading(summarise(split), body.get("found")), headers=server_timing(split.solve_seconds))


class DrawCsvView(OpenView):
    @extend_schema(summary="Draw teams as CSV", request=ExportedDrawSerializer, responses=CSV)
    def post(self, request: Request) -> HttpResponse:
        body = self.read_body(ExportedDrawSerializer)
        return csv_download("teams", as_csv(summarise(_split_for(body)), ratings=body["ratings"]))


class SharesView(ListModelMixin, BaseView):
    queryset = Share.objects.none()
    serializer_class = ShareLinkSerializer
    filter_backends = []

    def get_permissions(self) -> list[BasePermission]:
        return [WholeAccount() if self.request.method in SAFE_METHODS else AllowAny()]

    def get_queryset(self) -> QuerySet[Share]:
        return self.user.shares.all()

    @extend_schema(summary="Your share links, newest first")
    def get(self, request: Request) -> Response:
        return self.list(request)

    @extend_schema(
        summary="Make a share link",
        description="To share teams that you have seen, send their `seed` again, or the teams themselves as `split`.",
        request=ExportedDrawSerializer,
        responses={201: NewShareLinkSerializer},
    )
    def post(self, request: Request) -> Response:
        require_whole_account(request)
        body = self.read_body(ExportedDrawSerializer)
        share, key = share_split(_split_for(body), request.user, limits.visitor(request), ratings=body["ratings"])
        return Response({**self.get_serializer(share).data, "key": key}, status.HTTP_201_CREATED)


class ShareView(OpenView):
    @extend_schema(
        summary="The teams behind a share link",
        description="A link to rounds gives what `POST rounds/` does.",
        responses=DrawnTeamsSerializer,
    )
    def get(self, request: Request, token: str) -> Response:
        return Response(get_object_or_404(Share, token=token).summary)

    @extend_schema(
        summary="Delete a share link",
        parameters=[OpenApiParameter("key", description="Needed unless you made the link while logged in.")],
        responses={204: None},
    )
    def delete(self, request: Request, token: str) -> Response:
        require_whole_account(request)
        delete_share(get_object_or_404(Share, token=token), request.user, request.query_params.get("key", ""))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _split_for(body: dict[str, Any]) -> Split:
    people, options, index = body["players"], body["options"], NameIndex(body["players"])
    rules, reserves = rules_in(body, index), body.get("reserves", [])
    if "split" in body:
        with refusing("split"):
            split = given_split(people, options, rules, index.teams(body["split"]), reserves=reserves)
    else:
        avoid = body.get("avoid", [])
        with refusing("avoid" if avoid else None):
            shown = [index.teams(teams) for teams in avoid[-splits_remembered(len(people)) :]]
            split = replace(draw_split(people, options, rules, shown, reserves=reserves), number=len(avoid) + 1)
    with refusing("team_names"):
        return renamed(split, body.get("team_names", []))


def rules_in(body: dict[str, Any], index: NameIndex) -> list[Rule]:
    rules: list[Rule] = []
    with refusing("together"):
        rules += [Together(index.group(names)) for names in body.get("together", [])]
    with refusing("apart"):
        rules += [Apart(index.group(names)) for names in body.get("apart", [])]
    with refusing("pins"):
        teams = len(body["options"].sizes(len(body["players"]), len(body.get("reserves", []))).teams)
        rules += [index.pin(**pin, teams=teams) for pin in body.get("pins", [])]
    with refusing("spread"):
        rules += map(index.spread, body.get("spread", []))
    with refusing():
        return within_limit(rules)
