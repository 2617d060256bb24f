"""Who has met whom in the same role. Sets of games are those of `squads.results.records`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import combinations, product, takewhile
from operator import eq, itemgetter
from typing import NamedTuple

from rosters.common.caching import league_players, per_league
from rosters.models import League, Player, Role
from squads.models import ScoreLine, Seat
from squads.results.history import at_least
from squads.results.records import Record, league_records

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
    def __init__(self, league: League, earlier: "Lanes | None") -> None:
        """As far as `earlier` lanes have the same history, its games are not read again."""
        self.records = league_records(league)
        self._players = {player.pk: player for player in league_players(league)}
        self._games: dict[str, dict[int, int]] = {role: defaultdict(int) for role in Role.values}
        history, known = self.records.history, 0
        if earlier:
            known = sum(takewhile(bool, map(eq, history, earlier.records.history)))
            for role, by_player in earlier._games.items():
                self._games[role] |= {pk: games & (1 << known) - 1 for pk, games in by_player.items()}
        places = {game.id: place for place, game in enumerate(history[known:], known)}
        for result, pk, role in _roles_in(league, places) if places else ():
            if result in places:
                self._games[role][pk] |= 1 << places[result]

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


def _roles_in(league: League, ids: Collection[int]) -> Iterator[tuple[int, int, str]]:
    """Result, player and role: the scoreboard's, or where it has none, the line-up's. It may give other results too."""
    results = at_least(league.results.all(), ids)
    lines = ScoreLine.objects.filter(scoreboard__result__in=results, player__isnull=False).exclude(role="").order_by()
    with_roles = set()
    for result, player, role in lines.values_list("scoreboard__result", "player", "role").iterator():
        with_roles.add(result)
        yield result, player, role
    seats = Seat.objects.filter(revision__results__in=results, team__isnull=False).exclude(role="").order_by()
    rows = seats.values_list("revision__results", "player", "role").iterator()
    yield from (row for row in rows if row[0] not in with_roles)


@per_league
def league_lanes(league: League) -> Lanes:
    return Lanes(league, league_lanes.last(league))
