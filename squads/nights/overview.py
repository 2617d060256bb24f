"""Where a night stands, for pages and REST alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404

from rosters.models import League, Membership, Player
from squads.models import Attendance, Night
from squads.nights.evening import Evening
from squads.nights.formats import format_of, next_format
from squads.nights.formats.draws import Draws
from squads.nights.matches import Matches
from squads.nights.services.games import can_rematch

MOST_NAMED_AS_LIKELY = 4


class Attendee(NamedTuple):
    player: Player
    has_left: bool
    volunteers: bool
    rests: int


@dataclass(frozen=True)
class NextBench:
    """`sure` sit out the next game, and so do `open_rests` of `either`."""

    sure: list[Player]
    either: list[Player]
    open_rests: int

    @property
    def is_narrow(self) -> bool:
        """Whether `either` are few enough to be worth naming."""
        return 0 < len(self.either) <= MOST_NAMED_AS_LIKELY


class Overview:
    def __init__(self, member: Membership, evening: Evening) -> None:
        self.member, self.evening = member, evening

    @cached_property
    def matches(self) -> Matches | None:
        return Matches(self.member, self.evening) if self.evening.kept_teams else None

    @property
    def awaits_one_result(self) -> bool:
        unplayed = self.evening.unplayed
        return unplayed is not None and len(unplayed.lobbies) == 1 and not self.leavers

    @property
    def asks_about_extra_player(self) -> bool:
        """Once a night, when teams that are yet to play differ in size."""
        evening = self.evening
        if evening.night.extra_player or not evening.current or not (evening.unplayed or evening.kept_teams):
            return False
        lobby = evening.current.lobbies[0]
        return Draws(self.member, evening, len(evening.rounds)).has_extra_player(len(lobby.roles), len(lobby.teams))

    @cached_property
    def bench_notes(self) -> list[str]:
        """Where the bench could not serve the rules."""
        evening = self.evening
        if not evening.unplayed or len(evening.revisions) > 1 or not evening.unplayed.resting:
            return []
        maker = format_of(self.member, evening, evening.revisions[0])
        return maker.bench_notes(evening.revisions[0])

    @property
    def can_rematch(self) -> bool:
        return can_rematch(self.evening)

    @cached_property
    def attendees(self) -> list[Attendee]:
        number = self.evening.next_number
        rests = self.evening.rotation(number).rests
        return [
            Attendee(each.player, each.has_left, each.rests_in == number, rests[each.player_id])
            for each in self.evening.attendances
        ]

    @cached_property
    def sitting_out(self) -> list[Player]:
        current = self.evening.current
        return self.evening.players(self.evening.present.keys() - current.playing) if current else []

    @property
    def arrivals(self) -> list[Player]:
        """Those who sit out and are not on the sheet's bench, having come since it was made."""
        current = self.evening.current
        return [player for player in self.sitting_out if current and player.pk not in current.resting]

    @cached_property
    def leavers(self) -> list[Player]:
        """Those who have left teams that are yet to play."""
        away = {pk for lobby in self.evening.short_handed for pk in lobby.roles} - self.evening.present.keys()
        return list(Player.with_erased.filter(pk__in=away)) if away else []

    @cached_property
    def next_bench(self) -> NextBench:
        turn = next_format(self.member, self.evening).turn()
        return NextBench(self.evening.players(turn.resting), self.evening.players(turn.either), turn.open_rests)


def load_night(member: Membership, pk: int) -> Night:
    return get_object_or_404(member.league.nights, pk=pk)


def load_attendance(night: Night, player_id: int) -> Attendance:
    return get_object_or_404(night.attendances, player_id=player_id)


def nights_of(league: League) -> QuerySet[Night]:
    return league.nights.started().annotate(headcount=Count("attendances"))
