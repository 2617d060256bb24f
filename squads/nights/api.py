"""A league's nights. Any member may run one; results and swaps go through the calls of its line-ups or draws."""

from typing import Any, assert_never

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common.access import MEMBER, RATED
from rosters.common.api.base import LeagueView
from rosters.models import Player
from rosters.players.services.guests import welcome_guest
from squads.common.timing import server_timing
from squads.draws.api.saved import draw_reply
from squads.lineups.serializers.replies import saved_reply
from squads.models import Night, Revision, TeamSheet
from squads.nights import serializers as shapes
from squads.nights.evening import Evening
from squads.nights.overview import Overview, load_attendance
from squads.nights.recap import recap_of
from squads.nights.services import games, matches, nights, repairs
from squads.results.learning import learn
from squads.results.serializers.games import SeenSerializer
from squads.results.strengths import sees_strengths
from squads.sheets.picker.pasting import read_paste, welcome_stranger


class NightsBase(LeagueView):
    before_lock = staticmethod(learn)
    write_level = MEMBER
    queryset = Night.objects.none()
    serializer_class = shapes.ListedNightSerializer

    def get_queryset(self) -> QuerySet[Night]:
        return self.league.nights.all()

    def night_reply(self, night: Night, code: int = status.HTTP_200_OK, **more: Any) -> Response:
        overview = shapes.OverviewSerializer(Overview(self.member, Evening(night)))
        return Response({**self.get_serializer(night).data, **overview.data, **more}, code)

    def teams(self, revision: Revision) -> dict[str, Any]:
        match kind := TeamSheet.Kind(revision.sheet.kind):
            case TeamSheet.Kind.LINEUP:
                return saved_reply(revision, self.member.player, self.request)
            case TeamSheet.Kind.DRAW:
                return draw_reply(self, revision)
            case _:
                assert_never(kind)

    def take_arrivals(self, body: dict[str, Any]) -> tuple[list[Player], dict[str, list[str]]]:
        """Takes the people out of a body, and says what became of its `text`."""
        players, text, add_guests = body.pop("players", []), body.pop("text", ""), body.pop("add_guests", False)
        if not text:
            return players, {"unknown": [], "notes": []}
        try:
            paste = read_paste(self.league, text)
        except ValidationError as refusal:
            raise ValidationError({"text": refusal.messages}) from refusal
        guests = [welcome_stranger(self.member, each) for each in paste.strangers if add_guests]
        everyone = list(dict.fromkeys([*players, *paste.players, *guests]))
        return everyone, {"unknown": [] if add_guests else paste.strangers, "notes": paste.notes}


class NightsView(ListModelMixin, NightsBase):
    def filter_queryset(self, queryset: QuerySet[Any, Any]) -> QuerySet[Any, Any]:
        wanted = shapes.NightFilterSerializer(data=self.request.query_params)
        wanted.is_valid(raise_exception=True)
        return queryset.filter(**wanted.validated_data)

    @extend_schema(parameters=[shapes.NightFilterSerializer])
    def get(self, request: Request, slug: str) -> Response:
        """The league's nights, newest first."""
        return self.list(request)

    @extend_schema(request=shapes.NewNightSerializer, responses={201: shapes.CheckedInSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start a night with those present."""
        body = self.read_body(shapes.NewNightSerializer)
        players, reading = self.take_arrivals(body)
        return self.night_reply(nights.start_night(self.member, players, **body), status.HTTP_201_CREATED, **reading)


class GamesView(NightsBase):
    locks = False

    @extend_schema(request=shapes.NextGameSerializer, responses={200: shapes.GAME, 201: shapes.GAME})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """The next game: the same one again, with a 200, until it has a result or is skipped.

        Three or more teams stay all evening, unless `new_teams` is set.
        """
        body = self.read_body(shapes.NextGameSerializer)
        make = games.rematch if body["same_teams"] else games.new_teams if body["new_teams"] else games.next_game
        game = make(self.member, self.get_object(), body.get("seen"))
        first, *others = map(self.teams, game.revisions)
        return Response(
            {**first, "round": game.number, "other_lobbies": others},
            status.HTTP_201_CREATED if game.is_new else status.HTTP_200_OK,
            headers=server_timing(game.solve_seconds),
        )


class SkipView(NightsBase):
    @extend_schema(request=SeenSerializer, responses=shapes.NightSerializer)
    def post(self, request: Request, slug: str, pk: int, number: int) -> Response:
        """Give up on the game of this `round`. It is nobody's turn on the bench."""
        night = self.get_object()
        games.skip(self.member, night, number, **self.read_body(SeenSerializer))
        return self.night_reply(night)


class MatchesView(NightsBase):
    kind = RATED

    @extend_schema(request=shapes.MatchSerializer, responses={201: shapes.NightSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Record a further match of an evening of three or more teams."""
        night = self.get_object()
        matches.record_match(self.member, night, **self.read_body(shapes.MatchSerializer))
        return self.night_reply(night, status.HTTP_201_CREATED)


class ExtraPlayerView(NightsBase):
    kind = RATED
    locks = False

    @extend_schema(request=shapes.ExtraPlayerSerializer, responses=shapes.NightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Say whether a larger team's extra player is on the pitch. Unplayed teams are balanced again if need be."""
        night = self.get_object()
        games.settle_extra_player(self.member, night, **self.read_body(shapes.ExtraPlayerSerializer))
        return self.night_reply(night)


class ArrivalsView(NightsBase):
    @extend_schema(request=shapes.ArrivalsSerializer, responses=shapes.CheckedInSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Check in players who have arrived or come back."""
        night = self.get_object()
        players, reading = self.take_arrivals(self.read_body(shapes.ArrivalsSerializer))
        nights.check_in(self.member, night, players)
        return self.night_reply(night, status.HTTP_200_OK, **reading)


class GuestsView(NightsBase):
    @extend_schema(request=shapes.NightGuestSerializer, responses={201: shapes.NightPlayerSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Add a guest to the league, and check them in."""
        night, body = self.get_object(), self.read_body(shapes.NightGuestSerializer)
        guest = welcome_guest(self.member, **body)
        nights.check_in(self.member, night, [guest])
        return Response(shapes.NightPlayerSerializer(guest).data, status.HTTP_201_CREATED)


class AttendanceView(NightsBase):
    @extend_schema(request=shapes.AttendanceSerializer, responses=shapes.NightSerializer)
    def patch(self, request: Request, slug: str, pk: int, player_id: int) -> Response:
        """Someone leaves, comes back, or offers to sit out."""
        night, body = self.get_object(), self.read_body(shapes.AttendanceSerializer, partial=True)
        nights.set_attendance(self.member, load_attendance(night, player_id), **body)
        return self.night_reply(night)


class RepairView(NightsBase):
    locks = False

    @extend_schema(responses=shapes.VacancySerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """For teams that someone has left: the repair with the fewest moves, and a full redraw."""
        vacancy = repairs.Vacancy.first(self.member, Evening(self.get_object()))
        if vacancy is None:
            raise NotFound(repairs.NOBODY_MISSING)
        return Response(shapes.VacancySerializer(vacancy).data)

    @extend_schema(request=shapes.RepairChoiceSerializer, responses={201: shapes.TEAMS})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Take one of the two. The teams keep their id and link."""
        revision = repairs.repair(self.member, self.get_object(), **self.read_body(shapes.RepairChoiceSerializer))
        return Response(self.teams(revision), status.HTTP_201_CREATED)


class RecapView(NightsBase):
    @extend_schema(responses=shapes.RecapSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """The games so far, everyone's record, the upset and who rose."""
        recap = recap_of(self.get_object(), with_strengths=sees_strengths(self.member))
        return Response(shapes.RecapSerializer(recap).data)


class FinishView(NightsBase):
    @extend_schema(request=SeenSerializer, responses=shapes.NightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """End the night."""
        night = self.get_object()
        nights.finish(self.member, night, **self.read_body(SeenSerializer))
        return self.night_reply(night)


class CancelView(NightsBase):
    @extend_schema(request=SeenSerializer, responses=shapes.NightSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Call the night off, as its host or an admin. Results that were recorded stay."""
        night = self.get_object()
        nights.cancel(self.member, night, **self.read_body(SeenSerializer))
        return self.night_reply(night)
