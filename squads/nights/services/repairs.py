"""What to do about teams that someone has left: look at both ways out, then take one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import models

from rosters.models import Membership, Player, Role
from rosters.tokens import digest
from squads.engine.nights.rotation import Turn
from squads.models import Night, Revision
from squads.nights.evening import Evening
from squads.nights.formats import format_of
from squads.nights.formats.base import Place, RepairOption
from squads.nights.rounds import Lobby
from squads.nights.services.changing import carry_out
from squads.results.strengths import sees_strengths

NOBODY_MISSING = "Nobody is missing from the teams now."


class RepairKind(models.TextChoices):
    REPAIR = "repair", "Fewest moves"
    REDRAW = "redraw", "New teams"


class OfferedSeat(NamedTuple):
    player: Player
    role: str
    comes_in: bool
    moves: bool


class OfferedTeam(NamedTuple):
    name: str
    players: list[OfferedSeat]


@dataclass(frozen=True)
class Offer:
    """A repair as a member may see it."""

    kind: RepairKind
    teams: list[OfferedTeam]
    gap: float | None
    odds: float | None
    token: str  # Stands for exactly these teams.

    @property
    def moves(self) -> int:
        return sum(seat.moves for team in self.teams for seat in team.players)


class Vacancy:
    """The first lobby that is short of players. With several, they are mended one after another."""

    def __init__(self, member: Membership, evening: Evening, lobby: Lobby) -> None:
        self.member, self.evening = member, evening
        [self.revision] = (each for each in evening.revisions if each.sheet_id == lobby.sheet_id)
        self._before = {pk: Place(index, lobby.roles[pk]) for index, team in lobby.teams.items() for pk in team}
        self.leavers = [each.player for team in self.revision.teams for each in team if self._is_away(each.player)]
        maker = format_of(member, evening, self.revision)
        turn = maker.for_one_lobby(self._turn(lobby))
        options = maker.repair_options(self.revision, turn, evening.players(turn.resting))
        self.options = dict(zip(RepairKind, options, strict=True)) if options else {}

    @classmethod
    def first(cls, member: Membership, evening: Evening) -> "Vacancy | None":
        is_wanted = evening.night.is_open and evening.short_handed
        return cls(member, evening, evening.short_handed[0]) if is_wanted else None

    @property
    def offers(self) -> list[Offer]:
        return [self._offer(kind, option) for kind, option in self.options.items()]

    def token(self, option: RepairOption) -> str:
        return digest(f"{self.revision.pk} {sorted(option.places.items())}")

    def _is_away(self, player: Player) -> bool:
        return player.pk not in self.evening.present

    def _turn(self, lobby: Lobby) -> Turn:
        """Whoever stays plays, and the rotation says who comes off the bench."""
        evening, this_round = self.evening, self.evening.rounds[-1]
        staying = frozenset(lobby.roles.keys() & evening.present.keys())
        bench = evening.present.keys() - this_round.playing
        volunteers = evening.volunteers(this_round.number) | evening.volunteers(evening.next_number)
        turn = evening.rotation(this_round.number).turn(bench, min(len(bench), len(self.leavers)), volunteers)
        return replace(turn, playing=turn.playing | staying)

    def _offer(self, kind: RepairKind, option: RepairOption) -> Offer:
        teams = [OfferedTeam(name, []) for name in self.revision.team_names]
        in_role_order = ["", *Role.values].index
        for player in sorted(
            self.evening.players(option.places), key=lambda each: in_role_order(option.places[each.pk].role)
        ):
            place, before = option.places[player.pk], self._before.get(player.pk)
            teams[place.team].players.append(OfferedSeat(player, place.role, not before, before not in {None, place}))
        gap, odds = (option.gap, option.odds) if sees_strengths(self.member) else (None, None)
        return Offer(kind, teams, gap, odds, self.token(option))


def repair(member: Membership, night: Night, kind: str, token: str | None = None, seen: str | None = None) -> Revision:
    """With an offer's `token`, nothing but the teams of that offer is ever published."""

    def plan(evening: Evening) -> Callable[[], Revision]:
        vacancy = Vacancy.first(member, evening)
        if vacancy is None:
            raise ValidationError(NOBODY_MISSING)
        if not vacancy.options:
            raise ValidationError("Too few players are left for this game. Skip it, or check someone in.")
        option = vacancy.options[RepairKind(kind)]
        if token not in {None, vacancy.token(option)}:
            raise ValidationError({"token": "Something has changed since those teams were offered. Look again."})
        return option.publish

    return carry_out(member, night, plan, seen)
