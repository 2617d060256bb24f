"""Where a night stands, for pages and REST alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet
from django.shortcuts import get_object_or_404

from rosters.models import League, Membership, Player
from rosters.tokens import digest
from squads.engine.nights.lobbies import FEWEST_FOR_LOBBIES
from squads.models import Attendance, Night, Revision
from squads.nights.evening import Evening
from squads.nights.formats import next_format
from squads.nights.services.games import can_rematch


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


class Overview:
    def __init__(self, member: Membership, night: Night) -> None:
        self.member, self.evening = member, Evening(night)

    @property
    def game_number(self) -> int:
        """As people count, which is without the skipped ones."""
        return len(self.evening.counted)

    @property
    def is_crowded(self) -> bool:
        return len(self.evening.present) >= FEWEST_FOR_LOBBIES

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

    @cached_property
    def leavers(self) -> list[Player]:
        """Those who have left teams that are yet to play."""
        away = {pk for lobby in self.evening.short_handed for pk in lobby.roles} - self.evening.present.keys()
        return list(Player.with_erased.filter(pk__in=away))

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


def last_players(league: League) -> set[int]:
    last = league.nights.started().values("pk")[:1]
    return set(Attendance.objects.filter(night=last).values_list("player_id", flat=True))


def stamp_of(night: Night) -> str:
    """Differs after anything that changes the night's page. Results and names change the league's version."""
    newest = Revision.objects.filter(sheet__rounds__night=night).aggregate(pk=Max("pk"))["pk"]
    return digest(f"{night.changed_at} {night.league.version} {newest}")
