"""Who has met whom in the same role. Sets of games are those of `squads.results.records`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from rosters.common.caching import league_players, per_league
from rosters.models import League, Player, Role
from squads.honours.figures import GameFigures, league_figures
from squads.results.records import Record, Records, league_records

MIN_MEETINGS = 3
# Pairs grow with the square of the players, so rivalries are sought among each role's regulars.
REGULARS_A_ROLE = 30


class Rivalry(NamedTuple):
    player: Player
    rival: Player
    role: Role
    record: Record  # The wins are the first player's.

    def turned(self) -> "Rivalry":
        return Rivalry(
            self.rival, self.player, self.role, replace(self.record, won=self.record.lost, lost=self.record.won)
        )


class Lanes:
    def __init__(self, records: Records, figures: Mapping[int, GameFigures], players: Collection[Player]) -> None:
        self.records = records
        self._players = {player.pk: player for player in players}
        self._games: dict[str, dict[int, int]] = {role: defaultdict(int) for role in Role.values}
        for place, game in enumerate(records.history):
            bit = 1 << place
            for pk, role in figures[game.id].roles.items() if game.id in figures else ():
                self._games[role][pk] |= bit

    def meetings(self, player: int, rival: int, role: str) -> Record:
        """The wins are the first player's."""
        games = self._games[role]
        return self.records.against(player, rival).among(games.get(player, 0) & games.get(rival, 0))

    def rivalries(self, games: int, of: Player | None = None) -> list[Rivalry]:
        """The hardest fought first. One that is all one way is no rivalry, and would only shame its loser."""
        found = [
            Rivalry(self._players[player], self._players[rival], role, record)
            for role in Role
            for player, rival in self._pairs(role, games, of)
            if (record := self.meetings(player, rival, role).among(games)).games >= MIN_MEETINGS
            and record.won
            and record.lost
        ]
        if of is None:
            found = [each if each.record.net >= 0 else each.turned() for each in found]
        return sorted(found, key=lambda each: (-min(each.record.wins, each.record.losses), -each.record.games))

    def _pairs(self, role: str, games: int, of: Player | None) -> Iterator[tuple[int, int]]:
        counts = Counter(
            {pk: (own & games).bit_count() for pk, own in self._games[role].items() if pk in self._players}
        )
        if of:
            return ((of.pk, pk) for pk in counts if counts[of.pk])
        return combinations([pk for pk, _ in counts.most_common(REGULARS_A_ROLE)], 2)


@per_league
def league_lanes(league: League) -> Lanes:
    return Lanes(league_records(league), league_figures(league), league_players(league))
