"""Who has met whom in the same role. Sets of games are those of `squads.results.records`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from heapq import nlargest
from itertools import combinations, product
from operator import itemgetter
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
    def __init__(
        self,
        records: Records,
        figures: Mapping[int, GameFigures],
        players: Collection[Player],
        earlier: "Lanes | None" = None,
    ) -> None:
        """Where `earlier` lanes are of the first part of this history, only the rest is gone through."""
        self.records = records
        self._players = {player.pk: player for player in players}
        self._figures: list[GameFigures | None] = [figures.get(game.id) for game in records.history]
        self._games: dict[str, dict[int, int]] = {role: defaultdict(int) for role in Role.values}
        known = 0
        if earlier and earlier._figures == self._figures[: len(earlier._figures)]:
            known = len(earlier._figures)
            self._games = {role: defaultdict(int, games) for role, games in earlier._games.items()}
        for place, game in enumerate(self._figures[known:], known):
            bit = 1 << place
            for pk, role in game.roles.items() if game else ():
                self._games[role][pk] |= bit

    def meetings(self, player: int, rival: int, role: str) -> Record:
        """The wins are the first player's."""
        games = self._games[role]
        return self.records.against(player, rival).among(games.get(player, 0) & games.get(rival, 0))

    def rivalries(self, games: int, of: Player | None = None) -> Iterator[Rivalry]:
        """The hardest fought first. One that is all one way is no rivalry, and would only shame its loser."""
        contests = [contest for role in Role for contest in self._contests(role, games, of)]
        for _, player, rival, role in sorted(contests, key=itemgetter(0), reverse=True):
            if (record := self.meetings(player, rival, role).among(games)).games >= MIN_MEETINGS:
                rivalry = Rivalry(self._players[player], self._players[rival], role, record)
                yield rivalry if of or record.net >= 0 else rivalry.turned()

    def _contests(self, role: Role, games: int, of: Player | None) -> Iterator[tuple[tuple[int, int], int, int, Role]]:
        """Each pair who have beaten each other in a role, after the fewer wins of the two and the sum of their wins."""
        own = {
            pk: self.records.of(pk).among(its & games) for pk, its in self._games[role].items() if pk in self._players
        }
        regulars = nlargest(REGULARS_A_ROLE, sorted(own), key=lambda pk: own[pk].games)
        for player, rival in product({of.pk} & own.keys(), sorted(own)) if of else combinations(regulars, 2):
            wins = (own[player].won & own[rival].lost).bit_count()
            losses = (own[player].lost & own[rival].won).bit_count()
            if wins and losses:
                yield (min(wins, losses), wins + losses), player, rival, role


@per_league
def league_lanes(league: League) -> Lanes:
    return Lanes(league_records(league), league_figures(league), league_players(league), league_lanes.last(league))
