"""The night so far. Its next game follows from this and from the league's earlier nights."""

from collections.abc import Iterable
from functools import cached_property

from django.db.models.functions import Lower

from rosters.models import Player
from rosters.tokens import digest
from squads.engine.nights.rotation import PastTurn, Rotation
from squads.models import Attendance, Night, Revision
from squads.nights.rounds import Lobby, RoundSoFar, earlier_nights, read_rounds
from squads.sheets.services import with_latest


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
        return read_rounds(self.night.rounds.all()).get(self.night.pk, [])

    @cached_property
    def earlier_nights(self) -> list[list[RoundSoFar]]:
        return earlier_nights(self.night)

    @property
    def current(self) -> RoundSoFar | None:
        """The round on the screen: being played, or just recorded."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].is_skipped else None

    @property
    def unplayed(self) -> RoundSoFar | None:
        return self.current if self.current and not self.current.is_over else None

    @property
    def kept_teams(self) -> Lobby | None:
        """Three or more teams play match after match, until new ones are asked for."""
        lobbies = self.current.lobbies if self.current else []
        return lobbies[0] if len(lobbies) == 1 and len(lobbies[0].teams) > 2 else None

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def version(self) -> str:
        """Differs once there are other teams or results, which is when a button would no longer do what it showed."""
        lobbies = self.current.lobbies if self.current else []
        return digest(f"{len(self.rounds)} {[(lobby.revision_id, lobby.result_ids) for lobby in lobbies]}")

    @property
    def game_number(self) -> int:
        """Of the game on the screen, or else of the next."""
        waits_for_a_game = self.current is None or (self.kept_teams is not None and self.current.has_result)
        return self._numbering[0] + waits_for_a_game

    @property
    def game_numbers(self) -> dict[int, int]:
        """By result id."""
        return self._numbering[1]

    @cached_property
    def _numbering(self) -> tuple[int, dict[int, int]]:
        """As people count: a skipped game has no number, and games that are played side by side share one."""
        count = 0
        numbers: dict[int, int] = {}
        for each in self.rounds:
            for lobby in each.lobbies:
                numbers |= {result: number for number, result in enumerate(lobby.result_ids, count + 1)}
            count += max(each.counts, *(len(lobby.result_ids) for lobby in each.lobbies))
        return count, numbers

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


def stamp_of(night: Night) -> str:
    """Differs after anything that changes the night's page. Results and names change the league's version."""
    return digest(f"{night.changed_at} {night.league.version}")
