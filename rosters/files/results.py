"""The reader of results files: one row for each player in each game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC
from functools import cache
from typing import TypeVar

from rosters.common.ranks import parse_rank
from rosters.files.dates import puts_day_first, read_date
from rosters.files.game import Game, Seat, Team, are_sides
from rosters.files.person import checked_name
from rosters.files.problems import MAX_MESSAGES, Note, ReadError, RowError, quoted
from rosters.files.ratings import Notation
from rosters.files.table import MEGABYTE, Columns, Row, Table, match_headings, read_table

T = TypeVar("T")

MAX_RESULTS_BYTES = 10 * MEGABYTE
MAX_GAMES = 20_000
MAX_PLAYERS = 2000
HEADINGS = {
    "game": ("game", "gameid", "gamenumber", "match", "matchid"),
    "team": ("team", "side"),
    "player": ("player", "playername", "name"),
    "won": ("won", "win", "result", "outcome"),
    "rank": ("rank",),
    "date": ("date", "playedat", "datetime"),
    "score": ("score", "teamscore"),
}
NO_HEADER = "The file needs a header with the columns game, team, player and won (or score)."
WIN, TIE, LOSS = 1.0, 0.5, 0.0
OUTCOMES = {
    **dict.fromkeys(("1", "1.0", "1.00", "1,0", "1,00", "yes", "y", "true", "win", "won", "w"), WIN),
    **dict.fromkeys(("0", "0.0", "0.00", "0,0", "0,00", "no", "n", "false", "loss", "lost", "lose", "l"), LOSS),
    **dict.fromkeys(("0.5", "0,5", "tie", "tied", "draw", "d"), TIE),
}
WINNERS: dict[tuple[float | None, ...], int | None] = {
    **dict.fromkeys([(WIN, LOSS), (WIN, None), (None, LOSS)], 0),
    **dict.fromkeys([(LOSS, WIN), (None, WIN), (LOSS, None)], 1),
    **dict.fromkeys([(TIE, TIE), (TIE, None), (None, TIE)], None),
}


@dataclass
class _TeamRows:
    label: str
    players: list[Seat] = field(default_factory=list)
    outcome: float | None = None
    score: float | None = None


@dataclass
class _GameRows:
    key: str
    line: int
    date: str | None = None
    teams: dict[str, _TeamRows] = field(default_factory=dict)
    names: set[str] = field(default_factory=set)


Numbered = TypeVar("Numbered", Row, _GameRows)


def read_results(source: str | bytes, *, encoding: str | None = None) -> tuple[Game, ...]:
    """The games, by date if all have one and otherwise in the file's order. Raises ReadError."""
    table = read_table(source, encoding=encoding, max_bytes=MAX_RESULTS_BYTES, find_columns=_find_columns)
    if table.header is None:
        raise ReadError.because(NO_HEADER)
    collector = _Collector(table)
    _for_each(table.rows, collector.add)
    if not collector.games:
        raise ReadError.because("The file has no games.")
    day_first = puts_day_first(rows.date for rows in collector.games.values() if rows.date)
    games: list[Game] = []
    _for_each(collector.games.values(), lambda rows: games.append(_game(rows, day_first)))
    times = {game.key: at.replace(tzinfo=at.tzinfo or UTC) for game in games if (at := game.played_at)}
    if len(times) == len(games):
        games.sort(key=lambda game: times[game.key])
    return tuple(games)


def _find_columns(cells: Sequence[str]) -> Columns:
    columns = match_headings(cells, HEADINGS)
    return columns if columns.keys() >= {"game", "team", "player"} and columns.keys() & {"won", "score"} else {}


def _for_each(items: Iterable[Numbered], read: Callable[[Numbered], None]) -> None:
    """Read on past a fault, so that one message lists many."""
    problems = []
    for item in items:
        try:
            read(item)
        except RowError as error:
            problems.append(Note(item.line, str(error)))
            if len(problems) == MAX_MESSAGES:
                break
    if problems:
        raise ReadError(problems)


class _Collector:
    """Gathers rows into games. A name keeps its first spelling, whatever its case later on."""

    def __init__(self, table: Table) -> None:
        self.games: dict[str, _GameRows] = {}
        self._table = table
        self._spellings: dict[str, str] = {}
        self._read_rank = cache(_rank)

    def add(self, row: Row) -> None:
        key, label, name, won, rank, date, score = (self._table.cell(row, heading) for heading in HEADINGS)
        if not key or not label:
            raise RowError("The game or the team is missing.")
        name = self._spellings.setdefault(name.casefold(), checked_name(name))
        game = self.games.get(key) or self.games.setdefault(key, _GameRows(key, row.line))
        if len(self.games) > MAX_GAMES or len(self._spellings) > MAX_PLAYERS:
            raise ReadError.because(f"The file is past the limit of {MAX_GAMES:,} games or {MAX_PLAYERS:,} players.")
        if name in game.names:
            raise RowError(f"{quoted(name)} is in game {quoted(key)} twice.")
        game.names.add(name)
        game.date = _agreed(game.date, date or None, "date")
        team = game.teams.get(label.casefold()) or game.teams.setdefault(label.casefold(), _TeamRows(label))
        team.players.append(Seat(name, self._read_rank(rank)))
        team.outcome = _agreed(team.outcome, _outcome(won), "team's result")
        team.score = _agreed(team.score, _score(score), "team's score")


def _agreed(earlier: T | None, value: T | None, subject: str) -> T | None:
    """What holds for a whole team or game may be on one of its rows or on all."""
    if earlier is not None and value is not None and earlier != value:
        raise RowError(f"The {subject} differs from an earlier row of this game.")
    return earlier if value is None else value


def _outcome(text: str) -> float | None:
    if text and text.casefold() not in OUTCOMES:
        raise RowError(f"{quoted(text)} is not a result. Write 1, 0 or tie.")
    return OUTCOMES.get(text.casefold())


def _rank(text: str) -> int | None:
    try:
        return parse_rank(text)
    except ValueError:
        raise RowError(f"{quoted(text)} is not a rank. Write it like Gold II 40, or leave it empty.") from None


def _score(text: str) -> float | None:
    try:
        return Notation(decimal_mark=None, doubts_dot=True).read(text) if text else None
    except RowError:
        raise RowError(f"{quoted(text)} is not a score. Write this team's own, as a number such as 3.") from None


def _game(rows: _GameRows, day_first: bool | None) -> Game:
    if len(rows.teams) != 2:
        labels = ", ".join(team.label for team in rows.teams.values())
        raise RowError(f"Game {quoted(rows.key)} needs two teams, but has {quoted(labels)}.")
    first, second = rows.teams.values()
    if are_sides(second.label, first.label):
        first, second = second, first
    team_a, team_b = (Team(team.label, tuple(team.players), team.score) for team in (first, second))
    played_at = read_date(rows.date, day_first) if rows.date else None
    return Game(rows.key, played_at, (team_a, team_b), _winner(rows.key, first, second), rows.line)


def _winner(key: str, first: _TeamRows, second: _TeamRows) -> int | None:
    outcomes = (first.outcome, second.outcome)
    if first.score is not None and second.score is not None:
        if first.score != second.score:
            leader = int(second.score > first.score)
            if outcomes != (None, None) and WINNERS.get(outcomes) != leader:
                raise RowError(f"In game {quoted(key)} the team with the higher score is not marked as the winner.")
            return leader
        if outcomes in ((None, None), (LOSS, LOSS)):  # Level scores can still have a winner, after a shoot-out.
            return None
    if outcomes not in WINNERS:
        raise RowError(f"Game {quoted(key)} needs one winner and one loser, or a tie for both teams.")
    return WINNERS[outcomes]
