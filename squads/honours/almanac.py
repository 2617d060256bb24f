"""Leaders, records and champions played in any set of games. Praise only: nothing here finds a worst or a lowest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from riot_sync.champions import Champion, champion_list
from rosters.common.caching import league_players, per_league
from rosters.models import League, Player
from squads.honours.figures import GameFigures, Line, league_figures
from squads.honours.votes import polls_of
from squads.models import Tally
from squads.results.history import PlayedResult
from squads.results.records import league_records

LEADERS_NAMED = 3
MIN_GAMES_FOR_AN_AVERAGE = 5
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
AVERAGE_DIGITS = {"kills": 1, "assists": 1, "damage": 0, "vision": 0}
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
    """All that a league's honours are worked out from."""

    def __init__(self, league: League) -> None:
        self.players = {player.pk: player for player in league_players(league)}
        self.records = league_records(league)
        self.figures = league_figures(league)
        self.polls = polls_of(league.results.standing())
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
    return Almanac(league)


class Period:
    """The honours of a set of games: a season, all time, a night, or one player's."""

    def __init__(self, almanac: Almanac, games: int) -> None:
        self.almanac, self.games = almanac, games
        chosen = zip(almanac.records.history, reversed(f"{games:b}"), strict=False)
        self.results = [result for result, bit in chosen if bit == "1"]

    @cached_property
    def voted_best(self) -> Counter[int]:
        polls = self.almanac.polls
        return Counter(pk for result in self.results if result.id in polls for pk in polls[result.id].winners)

    @cached_property
    def standouts(self) -> Counter[int]:
        return Counter(game.standout.player_id for _, game in self._scoreboards if game.standout)

    @cached_property
    def points(self) -> Counter[int]:
        points = Counter[int]()
        for result in self.results:
            points.update(self.almanac.tallies.get(result.id))
        return points

    @cached_property
    def leaderboards(self) -> list[Leaderboard]:
        records = self.almanac.records
        played = {pk: record for pk in self.almanac.players if (record := records.of(pk).among(self.games)).played}
        runs = {pk: record.longest_winning_run for pk, record in played.items()}
        sessions = {pk: records.sessions_of(record.played) for pk, record in played.items()}
        values: dict[str, Mapping[int, float]] = {
            "wins": {pk: record.wins for pk, record in played.items()},
            "winning_run": runs if max(runs.values(), default=0) >= MIN_RUN else {},
            VOTED: self.voted_best,
            STANDOUT: self.standouts,
            POINTS: self.points,
            "sessions": sessions if records.sessions_of(self.games) > 1 else {},
            **self._averages(),
        }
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
            best = None
            for result, pk, value in self._values(key):
                if value > (best.value if best else 0) and pk in players:
                    best = Feat(key, title, players[pk], value, result.id, result.played_at)
            feats += [best] if best else []
        return feats

    def champions_played(self, by: Player | None = None) -> list[ChampionPlayed]:
        """The most played first. Files spell a champion in several ways, which count as one."""
        find, wins = cache(champion_list().find), Counter[Champion]()
        picks: dict[Champion, Counter[int]] = defaultdict(Counter)
        for (text, pk, has_won), games in self._picks.items():
            if by is None or pk == by.pk:
                picks[champion := find(text)][pk] += games
                wins[champion] += games * has_won
        played = [
            ChampionPlayed(champion, games.total(), wins[champion], self.almanac.players[games.most_common(1)[0][0]])
            for champion, games in picks.items()
        ]
        return sorted(played, key=lambda each: (-each.games, -each.wins, each.champion.name))

    @cached_property
    def _turnout(self) -> int:
        return sum(bool(self.almanac.records.of(pk).played & self.games) for pk in self.almanac.players)

    @cached_property
    def _scoreboards(self) -> list[tuple[PlayedResult, GameFigures]]:
        figures = self.almanac.figures
        return [(result, game) for result in self.results if (game := figures.get(result.id)) and game.lines]

    @cached_property
    def _picks(self) -> Counter[tuple[str, int, bool]]:
        return Counter(
            (line.champion, line.player_id, line.side == game.winner)
            for _, game in self._scoreboards
            for line in game.lines
            if line.champion and line.player_id in self.almanac.players
        )

    def _values(self, key: str) -> Iterator[tuple[PlayedResult, int, int]]:
        """Each game, player and value of one figure, in the order played."""
        if key == POINTS:
            tallies = self.almanac.tallies
            return ((result, *tally) for result in self.results for tally in tallies.get(result.id, {}).items())
        column = Line._fields.index(key)
        return (
            (result, line.player_id, value)
            for result, game in self._scoreboards
            for line in game.lines
            if line.player_id and isinstance(value := line[column], int)
        )

    def _averages(self) -> dict[str, dict[int, float]]:
        lines: dict[int, list[Line]] = defaultdict(list)
        for _, game in self._scoreboards:
            for line in game.lines:
                if line.player_id:
                    lines[line.player_id].append(line)
        averages: dict[str, dict[int, float]] = defaultdict(dict)
        for pk, own in lines.items():
            for key, average in _averages_of(own):
                averages[key][pk] = average
        return averages


def _averages_of(lines: Iterable[Line]) -> Iterator[tuple[str, float]]:
    """Each figure counts over the games that have it."""
    columns = dict(zip(Line._fields, zip(*lines, strict=True), strict=True))
    for key, digits in AVERAGE_DIGITS.items():
        known = [value for value in columns[key] if value is not None]
        if len(known) >= MIN_GAMES_FOR_AN_AVERAGE:
            yield key, round(sum(known) / len(known), digits)
    scores = [
        kda for kda in zip(columns["kills"], columns["deaths"], columns["assists"], strict=True) if None not in kda
    ]
    if len(scores) >= MIN_GAMES_FOR_AN_AVERAGE:
        kills, deaths, assists = map(sum, zip(*scores, strict=True))
        yield "kda", round((kills + assists) / max(deaths, 1), 1)
