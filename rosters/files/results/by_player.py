"""Results with a row for each player in each game."""

from functools import cache, partial
from typing import TypeVar

from rosters.common.ranks import parse_rank
from rosters.files import words
from rosters.files.grid import Row
from rosters.files.problems import RowError, quoted
from rosters.files.results.columns import Columns
from rosters.files.results.figures import HEADINGS, read_figures, read_minutes
from rosters.files.results.games import LOSS, TIE, WIN, GameRows, Games, TeamRows, read_score
from rosters.files.results.meanings import UID_HEADING

T = TypeVar("T")

FIELDS = ("game", "team", "player", "won", "rank", "date", "score")
OUTCOMES = {
    **dict.fromkeys(("1", "1.0", "1.00", "1,0", "1,00", "yes", "win"), WIN),
    **dict.fromkeys(("0", "0.0", "0.00", "0,0", "0,00", "no", "loss"), LOSS),
    **dict.fromkeys(("0.5", "0,5", "tie"), TIE),
}


class PlayerRows:
    def __init__(self, columns: Columns, games: Games) -> None:
        self._columns, self._games = columns, games
        self._by_key: dict[str, GameRows] = {}
        self._rank, self._outcome, self._score = cache(_rank), cache(_outcome), cache(read_score)
        self._has_figures = not columns.places.keys().isdisjoint(HEADINGS)

    def add(self, row: Row) -> None:
        key, label, name, won, rank, date, score = (self._columns.cell(row, field) for field in FIELDS)
        if not key or not label:
            raise RowError("The game or the team is missing.")
        game = self._by_key.get(key) or self._by_key.setdefault(key, self._games.start(key, row.line))
        team = game.teams.get(label.casefold()) or game.teams.setdefault(label.casefold(), TeamRows(label))
        figures = None
        if self._has_figures:
            figures = read_figures(partial(self._columns.cell, row))
            # Where each player has their own minutes, the game lasted as long as the most of them.
            game.minutes = max(game.minutes or 0, read_minutes(self._columns.cell(row, "minutes")) or 0) or None
        self._games.add_player(game, team, name, self._rank(rank), figures)
        game.date = _agreed(game.date, date or None, "date")
        game.uid = game.uid or self._columns.cell(row, UID_HEADING)
        team.outcome = _agreed(team.outcome, self._outcome(won), "team's result")
        team.score = _agreed(team.score, self._score(score), "team's score")


def _agreed(earlier: T | None, value: T | None, subject: str) -> T | None:
    """What holds for a whole team or game may be on one of its rows or on all."""
    if earlier is not None and value is not None and earlier != value:
        raise RowError(f"The {subject} differs from an earlier row of this game.")
    return earlier if value is None else value


def _outcome(text: str) -> float | None:
    # "X" may be a tick as well as a tie.
    word = text if text.casefold() == "x" else words.which(text, "win", "loss", "tie", "yes", "no") or text
    if text and word not in OUTCOMES:
        raise RowError(f"{quoted(text)} is not a result. Write 1, 0 or tie.")
    return OUTCOMES.get(word)


def _rank(text: str) -> int | None:
    try:
        return parse_rank(text)
    except ValueError:
        raise RowError(f"{quoted(text)} is not a rank. Write it like Gold II 40, or leave it empty.") from None
