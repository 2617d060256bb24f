"""Rounds that need no login, and a league's saved plans. Any member may plan."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from squads.common.timing import server_timing
from squads.draws.api.quick import CSV, OpenView, rules_in
from squads.draws.named_rules import NameIndex
from squads.draws.refusals import refusing
from squads.draws.splits import renamed
from squads.draws.summaries import with_reading
from squads.models import RoundsPlan
from squads.results.learning import learn
from squads.rounds.plans import Plan, plan_list
from squads.rounds.played import played_rounds
from squads.rounds.queries import download_for, load_plan, plans_of, summary_for
from squads.rounds.serializers import (
    ListedPlanSerializer,
    NewPlanSerializer,
    QuickPlanSerializer,
    QuickRoundsSerializer,
    ReplanSerializer,
    SavedPlanSerializer,
)
from squads.rounds.services import plan_in_league, replan
from squads.rounds.summaries import summarise_list


class RoundsView(OpenView):
    @extend_schema(
        summary="Plan many rounds, and store nothing",
        request=QuickRoundsSerializer,
        responses=QuickPlanSerializer,
    )
    def post(self, request: Request) -> Response:
        body = self.read_body(QuickRoundsSerializer)
        people, options = body["players"], body["options"]
        rules = rules_in(body, NameIndex(people))
        with refusing("played"):
            played = played_rounds(people, options, body["played"])
        with refusing():
            plan = plan_list(people, options, body["rounds"], rules, body.get("reserves", ()), played)
        with refusing("team_names"):
            plan = _renamed(plan, body.get("team_names", []))
        return Response(
            with_reading(summarise_list(plan), body.get("found")), headers=server_timing(plan.solve_seconds)
        )


def _renamed(plan: Plan, names: list[str]) -> Plan:
    """The number of teams may have changed, so the names must fit the round that has most."""
    spare = len(names) - max(len(one.split.team_names) for one in plan.rounds)
    rounds = [
        one._replace(split=renamed(one.split, names if spare > 0 else names[: len(one.split.team_names)]))
        for one in plan.rounds
    ]
    return replace(plan, rounds=rounds)


class SavedPlansBase(LeagueView):
    write_level = access.MEMBER
    locks = False  # The services search first, and then lock.
    before_lock = staticmethod(learn)

    def described(self, saved: RoundsPlan) -> dict[str, Any]:
        listed = ListedPlanSerializer(saved, context=self.get_serializer_context()).data
        return {**listed, **summary_for(self.member, saved)}


class PlansView(ListModelMixin, SavedPlansBase):
    serializer_class = ListedPlanSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[RoundsPlan]:
        return plans_of(self.league)

    @extend_schema(summary="The league's plans of rounds, newest first")
    def get(self, request: Request, slug: str) -> Response:
        return self.list(request)

    @extend_schema(summary="Plan rounds and keep them", request=NewPlanSerializer, responses={201: SavedPlanSerializer})
    def post(self, request: Request, slug: str) -> Response:
        saved, solve_seconds = plan_in_league(self.member, **self.read_body(NewPlanSerializer))
        return Response(self.described(saved), status.HTTP_201_CREATED, headers=server_timing(solve_seconds))


class PlanView(SavedPlansBase):
    @extend_schema(summary="A saved plan of rounds", responses=SavedPlanSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(self.described(load_plan(self.league, pk)))


class ReplanView(SavedPlansBase):
    @extend_schema(summary="Plan the remaining rounds again", request=ReplanSerializer, responses=SavedPlanSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        saved, body = load_plan(self.league, pk), self.read_body(ReplanSerializer)
        saved, solve_seconds = replan(self.member, saved, seen=body.pop("revision", None), **body)
        return Response(self.described(saved), headers=server_timing(solve_seconds))


class CsvView(SavedPlansBase):
    @extend_schema(
        summary="A saved plan of rounds as CSV",
        parameters=[OpenApiParameter("ratings", bool, description="Include them, if you may see them.")],
        responses=CSV,
    )
    def get(self, request: Request, slug: str, pk: int) -> HttpResponse:
        is_wanted = request.query_params.get("ratings") in serializers.BooleanField.TRUE_VALUES
        return download_for(self.member, load_plan(self.league, pk), ratings=is_wanted)
