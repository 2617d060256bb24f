"""The night so far, read from the database. The next game follows from this alone."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Max
from django.db.models.functions import Lower

from rosters.models import Player
from squads.engine.nights.rotation import PastTurn, Rotation
from squads.models import Attendance, Night, Result, Revision, Seat
from squads.sheets.services import with_latest


@dataclass
class Lobby:
    """A sheet's latest revision, by player id."""

    sheet_id: int
    has_result: bool
    teams: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    roles: dict[int, str] = field(default_factory=dict)  # Of all who play; blank in a draw.
    bench: set[int] = field(default_factory=set)


@dataclass
class RoundSoFar:
    number: int
    is_skipped: bool
    lobbies: list[Lobby] = field(default_factory=list)

    @property
    def counts(self) -> bool:
        """A skipped round is nobody's turn at anything, unless one of its lobbies did play."""
        return not self.is_skipped or any(lobby.has_result for lobby in self.lobbies)

    @property
    def is_over(self) -> bool:
        return self.is_skipped or all(lobby.has_result for lobby in self.lobbies)

    @property
    def sheet_ids(self) -> list[int]:
        return [lobby.sheet_id for lobby in self.lobbies]

    @property
    def playing(self) -> frozenset[int]:
        return frozenset(player for lobby in self.lobbies for player in lobby.roles)

    @property
    def resting(self) -> frozenset[int]:
        return frozenset(player for lobby in self.lobbies for player in lobby.bench) - self.playing


class Evening:
    def __init__(self, night: Night) -> None:
        self.night = night

    @cached_property
    def attendances(self) -> list[Attendance]:
        return list(self.night.attendances.select_related("player").order_by(Lower("player__name")))

    @cached_property
    def present(self) -> dict[int, Player]:
        return {each.player_id: each.player for each in self.attendances if not each.has_left}

    @cached_property
    def rounds(self) -> list[RoundSoFar]:
        rounds: dict[int, RoundSoFar] = {}
        # Read first, so that a game made meanwhile is left out whole.
        links = list(self.night.rounds.order_by("number", "sheets").values_list("number", "is_skipped", "sheets"))
        lobbies = self._lobbies()
        for number, is_skipped, sheet_id in links:
            rounds.setdefault(number, RoundSoFar(number, is_skipped)).lobbies.append(lobbies[sheet_id])
        return list(rounds.values())

    @property
    def counted(self) -> list[RoundSoFar]:
        return [each for each in self.rounds if each.counts]

    @property
    def current(self) -> RoundSoFar | None:
        """The round on the screen: being played, or just recorded."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].is_skipped else None

    @property
    def unplayed(self) -> RoundSoFar | None:
        return self.current if self.current and not self.current.is_over else None

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @cached_property
    def revisions(self) -> list[Revision]:
        """The teams of the current round, lobby by lobby."""
        ids = self.current.sheet_ids if self.current else []
        return [sheet.latest for sheet in with_latest(self.night.league.sheets.filter(pk__in=ids).reverse())]

    @property
    def short_handed(self) -> list[Lobby]:
        """The unplayed lobbies that someone has left."""
        lobbies = self.current.lobbies if self.current else []
        return [lobby for lobby in lobbies if not lobby.has_result and lobby.roles.keys() - self.present.keys()]

    def before(self, number: int) -> list[RoundSoFar]:
        return self.rounds[: number - 1]

    def rotation(self, number: int) -> Rotation:
        """The queue for the bench in this round. Waiting for one's first game is no rest."""
        arrived = {each.player_id: each.first_round for each in self.attendances}
        return Rotation(
            [
                PastTurn(each.playing, frozenset(pk for pk in each.resting if arrived.get(pk, 0) <= each.number))
                for each in self.before(number)
                if each.counts
            ]
        )

    def volunteers(self, number: int) -> set[int]:
        return {each.player_id for each in self.attendances if each.rests_in == number and not each.has_left}

    def players(self, ids: Iterable[int]) -> list[Player]:
        """Those of them who are present, by name."""
        wanted = set(ids)
        return [player for pk, player in self.present.items() if pk in wanted]

    def _lobbies(self) -> dict[int, Lobby]:
        tonight = Revision.objects.filter(sheet__rounds__night=self.night)
        results = Result.objects.standing().filter(revision__sheet__rounds__night=self.night)
        played = set(results.order_by().values_list("revision__sheet", flat=True))
        seats = Seat.objects.filter(revision__in=tonight.values("sheet").annotate(latest=Max("pk")).values("latest"))
        lobbies: dict[int, Lobby] = {}
        for sheet, player, team, role in seats.values_list("revision__sheet", "player", "team", "role"):
            if sheet not in lobbies:
                lobbies[sheet] = Lobby(sheet, sheet in played)
            if team is None:
                lobbies[sheet].bench.add(player)
            else:
                lobbies[sheet].teams[team].append(player)
                lobbies[sheet].roles[player] = role
        return lobbies
