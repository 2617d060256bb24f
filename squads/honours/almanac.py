"""Leaders, records and champions played in any set of games. Praise only: nothing here finds a worst or a lowest."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from riot_sync.champions import Champion, champion_list
from rosters.common.caching import league_players, per_league
from rosters.models import League, Player
from squads.honours.figures import GameFigures, league_figures
from squads.honours.totals import AVERAGE_DIGITS, Ledger, Totals
from squads.honours.votes import Poll
from squads.models import Tally
from squads.results.history import PlayedResult
from squads.results.records import league_records

LEADERS_NAMED = 3
CHAMPIONS_SHOWN = 8
MIN_RUN = 2
PERIODS_KEPT = 16

VOTED, STANDOUT, POINTS = "voted_best", "best_by_numbers", "points"
TITLES = {
    "wins": "Most wins",
    "winning_run": "Longest winning run",
    VOTED: "Voted best player",
    STANDOUT: "Best by the numbers",
    POINTS: "Top scorer",
    "sessions": "Always there",
    "kda": "Best KDA",
    "kills": "Kills a game",
    "assists": "Assists a game",
    "damage": "Damage a game",
    "vision": "Vision score a game",
}
FEAT_TITLES = {
    POINTS: "Most goals or points",
    "kills": "Most kills",
    "assists": "Most assists",
    "damage": "Most damage",
    "cs": "Most CS",
    "gold": "Most gold",
    "vision": "Best vision score",
}


class Leaders(NamedTuple):
    """Those who are level on one value."""

    players: list[Player]
    value: float


class Leaderboard(NamedTuple):
    key: str
    title: str
    rows: list[Leaders]


class Feat(NamedTuple):
    """The most of something in one game. It stays with whoever did it first."""

    key: str
    title: str
    player: Player
    value: int
    result_id: int
    played_at: datetime


class ChampionPlayed(NamedTuple):
    champion: Champion
    games: int
    wins: int
    player: Player  # Who has played it most.


class Almanac:
    """All that a league's honours are worked out from, but for the votes, which come and go without retiring it."""

    def __init__(self, league: League, ledger: Ledger) -> None:
        self.ledger = ledger
        self.players = {player.pk: player for player in league_players(league)}
        self.records = league_records(league)
        self.figures = league_figures(league)
        self.tallies: dict[int, dict[int, int]] = {}
        for result, player, points in Tally.objects.filter(result__league=league).values_list(
            "result", "player", "points"
        ):
            self.tallies.setdefault(result, {})[player] = points
        self.among = lru_cache(PERIODS_KEPT)(lambda games: Period(self, games))

    @property
    def all_time(self) -> "Period":
        return self.among(self.records.between(None, None))


@per_league
def league_almanac(league: League) -> Almanac:
    outdated = league_almanac.last(league)
    return Almanac(league, outdated.ledger if outdated else Ledger())


class Period:
    """The honours of a set of games: a season, all time or a night."""

    def __init__(self, almanac: Almanac, games: int) -> None:
        self.almanac, self.games = almanac, games
        chosen = zip(almanac.records.history, reversed(f"{games:b}"), strict=False)
        self.results = [result for result, bit in chosen if bit == "1"]

    def voted_best(self, polls: Mapping[int, Poll]) -> Counter[int]:
        return Counter(pk for result in self.results if result.id in polls for pk in polls[result.id].winners)

    @property
    def standouts(self) -> Counter[int]:
        return self._totals.standouts

    @cached_property
    def points(self) -> Counter[int]:
        points = Counter[int]()
        for _, pk, value in self._tallies():
            points[pk] += value
        return points

    def leaderboards(self, polls: Mapping[int, Poll]) -> list[Leaderboard]:
        values = self._values | {VOTED: self.voted_best(polls)}
        return [board for key in TITLES if (board := self.leaderboard(key, values.get(key, {}))).rows]

    def leaderboard(self, key: str, values: Mapping[int, float]) -> Leaderboard:
        """It stops within the upper half, since the foot of a short list would name the worst."""
        players = self.almanac.players
        contenders = len(values) if key in (*AVERAGE_DIGITS, "kda") else self._turnout
        ranked = sorted((pk for pk in players if values.get(pk)), key=values.__getitem__, reverse=True)
        rows, named = list[Leaders](), 0
        for value, level in groupby(ranked, key=values.__getitem__):
            leaders = Leaders([players[pk] for pk in level], value)
            if rows and (named >= LEADERS_NAMED or 2 * (named + len(leaders.players)) > contenders):
                break
            rows.append(leaders)
            named += len(leaders.players)
        return Leaderboard(key, TITLES[key], rows)

    @cached_property
    def feats(self) -> list[Feat]:
        players, feats = self.almanac.players, []
        for key, title in FEAT_TITLES.items():
            tries = self._tallies() if key == POINTS else self._best_game(key)
            best = max((each for each in tries if each[1] in players and each[2]), key=itemgetter(2), default=None)
            if best:
                result, pk, value = best
                feats.append(Feat(key, title, players[pk], value, result.id, result.played_at))
        return feats

    def champions_played(self, by: Player | None = None) -> list[ChampionPlayed]:
        """The most played first. Files spell a champion in several ways, which count as one."""
        if not (totals := self._totals).picks:
            return []
        find = cache(champion_list().find)
        picks: dict[Champion, Counter[tuple[str, bool]]] = defaultdict(Counter)
        for (text, has_won), everyones in totals.picks.items():
            if games := totals.picks_by[text, has_won, by.pk] if by else everyones:
                picks[find(text)][text, has_won] = games
        wins = {champion: sum(games for (_, won), games in own.items() if won) for champion, own in picks.items()}
        ranked = sorted(picks, key=lambda champion: (-picks[champion].total(), -wins[champion], champion.name))
        return [
            ChampionPlayed(champion, picks[champion].total(), wins[champion], by or self._keenest(picks[champion]))
            for champion in ranked[:CHAMPIONS_SHOWN]
        ]

    def _keenest(self, picks: Collection[tuple[str, bool]]) -> Player:
        picks_by = self._totals.picks_by
        return max(self.almanac.players.values(), key=lambda player: sum(picks_by[*pick, player.pk] for pick in picks))

    @cached_property
    def _values(self) -> dict[str, Mapping[int, float]]:
        """By the key of a leaderboard, and then by player."""
        records = self.almanac.records
        played = {pk: record for pk in self.almanac.players if (record := records.of(pk).among(self.games)).played}
        runs = {pk: record.longest_winning_run for pk, record in played.items()}
        sessions = {pk: records.sessions_of(record.played) for pk, record in played.items()}
        return {
            "wins": {pk: record.wins for pk, record in played.items()},
            "winning_run": runs if max(runs.values(), default=0) >= MIN_RUN else {},
            STANDOUT: self.standouts,
            POINTS: self.points,
            "sessions": sessions if records.sessions_of(self.games) > 1 else {},
            **self._totals.averages(),
        }

    @cached_property
    def _turnout(self) -> int:
        return len(self._values["wins"])

    @cached_property
    def _scoreboards(self) -> dict[GameFigures, PlayedResult]:
        figures = self.almanac.figures
        return {game: result for result in self.results if (game := figures.get(result.id)) and game.lines}

    @cached_property
    def _totals(self) -> Totals:
        return self.almanac.ledger.totals_of(frozenset(self._scoreboards))

    def _tallies(self) -> Iterator[tuple[PlayedResult, int, int]]:
        """Each game, scorer and their points, in the order played."""
        tallies = self.almanac.tallies
        return (
            (result, *tally) for result in self.results if result.id in tallies for tally in tallies[result.id].items()
        )

    def _best_game(self, key: str) -> Iterator[tuple[PlayedResult, int, int]]:
        """The same of one figure, for the first game that holds its highest value."""
        if games := self._totals.record_games.get(key):
            game = min(games, key=lambda each: (self._scoreboards[each].played_at, self._scoreboards[each].id))
            for line in game.lines:
                if line.player_id:
                    yield self._scoreboards[game], line.player_id, getattr(line, key)
