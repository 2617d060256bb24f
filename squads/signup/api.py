"""Planned nights. The calls that they share with a night under way extend those of `squads.nights`."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common.access import ADMIN, locked
from rosters.common.api.base import LeagueView
from rosters.common.links import public_url
from squads.models import AnswerChange, CalendarFeed, Newcomer, Night
from squads.nights import api as running
from squads.nights.recap import recap_of
from squads.nights.serializers import NightFormatSerializer, NightPlayerSerializer
from squads.nights.services.nights import FORMAT_FIELDS, set_format
from squads.results.serializers.games import SeenSerializer
from squads.signup import serializers as shapes
from squads.signup import wording
from squads.signup.calendar import feed_of, renew_feed
from squads.signup.lists import SignUpList
from squads.signup.services import answers, newcomers, pasting, plans, starting
from squads.signup.services.changing import require_organiser


class PlannedBase(running.NightsBase):
    serializer_class = shapes.ListedPlannedNightSerializer

    def get_queryset(self) -> QuerySet[Night]:
        return super().get_queryset().select_related("plan")

    def night_reply(self, night: Night, code: int = status.HTTP_200_OK, **more: Any) -> Response:
        return super().night_reply(night, code, **shapes.SignUpSerializer(SignUpList(night)).data, **more)


class PlannedNightsView(PlannedBase, running.NightsView):
    @extend_schema(request=shapes.NEW_NIGHT, responses={201: shapes.ReadNightSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a night with those present, or with `starts_at` plan one."""
        if not (isinstance(request.data, Mapping) and request.data.get("starts_at")):
            return super().post(request, slug)
        night = plans.plan_night(self.member, **self.read_body(shapes.NightToPlanSerializer))
        return self.night_reply(night, status.HTTP_201_CREATED, unknown=[], notes=[])


@extend_schema(responses=shapes.PlannedNightSerializer)
class NightView(PlannedBase):
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """Who is going and who waits; once it has started, who is here, who sits out now and who is next."""
        return self.night_reply(self.get_object())

    @extend_schema(request=shapes.NightChangeSerializer)
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        """Change the format from the next game on. A planned night's host or an admin can also move or describe it."""
        night, body = self.get_object(), self.read_body(shapes.NightChangeSerializer, partial=True)
        if night.is_planned:
            plans.change_night(self.member, night, **body)
        elif fixed := body.keys() - set(FORMAT_FIELDS):
            raise ValidationError({field: ["This can change only while the night is planned."] for field in fixed})
        else:
            set_format(self.member, night, **body)
        return self.night_reply(night)


class CallOffView(PlannedBase, running.CancelView):
    @extend_schema(request=SeenSerializer, responses=shapes.PlannedNightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Call the night off, as its host or an admin. Recorded results stay, and a weekly night goes on next week."""
        if not (night := self.get_object()).is_planned:
            return super().post(request, slug, pk)
        plans.call_off(self.member, night)
        return self.night_reply(night)


class StartView(PlannedBase):
    locks = False

    @extend_schema(request=NightFormatSerializer, responses=shapes.PlannedNightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Start a planned night, early too: those going are checked in, and `games/` gives their first teams."""
        night = self.get_object()
        starting.start(self.member, night, **self.read_body(NightFormatSerializer, partial=True))
        return self.night_reply(night)


class AnswerView(PlannedBase):
    @extend_schema(request=shapes.AnswerSerializer, responses=shapes.PlannedNightSerializer)
    def put(self, request: Request, slug: str, pk: int, player_id: int) -> Response:
        """Say in or out: for yourself, or as the night's host or an admin for anyone."""
        night, player = self.get_object(), get_object_or_404(self.league.players, pk=player_id)
        body = self.read_body(shapes.AnswerSerializer)
        is_in = body.pop("answer") == "in"
        answers.answer(night, player, is_in, via=AnswerChange.Via.REST, by=self.member, **body)
        return self.night_reply(night)


class ChatListView(PlannedBase):
    locks = False

    @extend_schema(request=shapes.ChatListSerializer, responses=shapes.ReadNightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Take the answers from a pasted list, as the night's host or an admin."""
        night, body = self.get_object(), self.read_body(shapes.ChatListSerializer)
        require_organiser(self.member, night)
        pasted = pasting.read_list(self.league, body["text"])
        guests, unknown = (pasted.strangers, []) if body["add_guests"] else ([], pasted.strangers)
        with locked(self.member):
            pasting.take_list(self.member, night, pasted, guests)
        return self.night_reply(night, unknown=unknown, notes=pasted.notes)


class LogView(PlannedBase):
    @extend_schema(responses=shapes.AnswerChangeSerializer(many=True))
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """Who answered how, newest first, for the night's host or an admin."""
        require_organiser(self.member, night := self.get_object())
        page = self.paginate_queryset(night.answer_changes.select_related("by"))
        return self.get_paginated_response(shapes.AnswerChangeSerializer(page, many=True).data)


class UndoView(PlannedBase):
    @extend_schema(request=None, responses=shapes.PlannedNightSerializer)
    def post(self, request: Request, slug: str, pk: int, change_id: int) -> Response:
        """Undo a player's latest answer in the log. They get their old place in the order back."""
        night = self.get_object()
        answers.undo(self.member, night, get_object_or_404(night.answer_changes, pk=change_id).pk)
        return self.night_reply(night)


class ChatTextsView(PlannedBase):
    @extend_schema(responses=shapes.ChatTextsSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """Texts to paste into a chat."""
        night = self.get_object()
        listed, recap, link = SignUpList(night), recap_of(night), shapes.sign_up_link(night, request)
        return Response(
            {
                "list": wording.list_text(listed, link),
                "reminder": wording.reminder_text(listed, link),
                "recap": wording.recap_text(night, recap, link) if recap.games else "",
            }
        )


class LinkView(PlannedBase):
    @extend_schema(request=None, responses=shapes.PlannedNightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Replace the sign-up link, for this night and the weeks after it. The old one stops working."""
        night = self.get_object()
        plans.renew_link(self.member, night)
        return self.night_reply(night)


class NewcomersBase(LeagueView):
    read_level = ADMIN
    queryset = Newcomer.objects.none()
    serializer_class = shapes.NewcomerSerializer

    def get_queryset(self) -> QuerySet[Newcomer]:
        return newcomers.waiting_newcomers(self.league)


class NewcomersView(ListModelMixin, NewcomersBase):
    def get(self, request: Request, slug: str) -> Response:
        """Those who have asked through a sign-up link to be added."""
        return self.list(request)


class NewcomerView(NewcomersBase):
    @extend_schema(request=None, responses={201: NightPlayerSerializer}, operation_id="leagues_newcomers_admit")
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Add them as a player, who is in for that link's next night."""
        player = newcomers.admit(self.member, self.get_object().pk)
        return Response(NightPlayerSerializer(player).data, status.HTTP_201_CREATED)

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Decline."""
        newcomers.decline(self.member, self.get_object().pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


class CalendarView(LeagueView):
    serializer_class = shapes.CalendarSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The address of the league's calendar feed."""
        return self.reply(feed_of(self.league))

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        """Give the feed a new address. The old one stops working."""
        return self.reply(renew_feed(self.member))

    def reply(self, feed: CalendarFeed | None) -> Response:
        return Response({"url": feed and public_url(feed.get_absolute_url(), self.request)})
