"""The reader of results files: bytes to cells, cells to a table, columns to meanings, rows to games."""

from collections.abc import Callable, Iterable
from datetime import UTC
from itertools import islice
from typing import NamedTuple, TypeVar

from rosters.files.dates import puts_day_first
from rosters.files.game import FileGame
from rosters.files.grid import MEGABYTE, Row, read_grids
from rosters.files.problems import MAX_MESSAGES, Note, ReadError, RowError, capped, quoted
from rosters.files.results.by_game import GameLines
from rosters.files.results.by_player import PlayerRows
from rosters.files.results.columns import Columns, ResultsColumn, header_score
from rosters.files.results.games import MAX_GAMES, GameRows, Games, finished
from rosters.files.table import find_table

__all__ = ["MAX_GAMES", "MAX_RESULTS_BYTES", "ResultsColumn", "read_results", "read_results_file"]

Numbered = TypeVar("Numbered", Row, GameRows)

MAX_RESULTS_BYTES = 10 * MEGABYTE
NO_HEADER = (
    "The file needs a header with the columns game, team, player and won (or score), "
    "or else Team 1, Team 2 and Winner (or Score)."
)


class ResultsFile(NamedTuple):
    games: tuple[FileGame, ...]
    columns: list[ResultsColumn]
    notes: tuple[Note, ...]


def read_results(source: str | bytes, *, encoding: str | None = None) -> tuple[FileGame, ...]:
    return read_results_file(source, encoding=encoding).games


def read_results_file(source: str | bytes, *, encoding: str | None = None) -> ResultsFile:
    """The games, by date if all have one and otherwise in the file's order. Raises ReadError."""
    table = find_table(read_grids(source, encoding=encoding, max_bytes=MAX_RESULTS_BYTES), header_score)
    header = table.header
    if header is None or not header_score(header, ()):
        raise ReadError.because(NO_HEADER)
    columns, gathered = Columns(header), Games()
    rows = (_closed(row) for row in table.rows if row.cells != header.cells)
    if columns.is_by_player:
        _for_each(rows, PlayerRows(columns, gathered).add)
    else:
        listed = list(islice(rows, MAX_GAMES + 1))
        _for_each(listed, GameLines(columns, gathered, listed).add)
    if not gathered.all:
        raise ReadError.because("The file has no games.")
    day_first = puts_day_first(game.date for game in gathered.all if game.date)
    games: list[FileGame] = []
    _for_each(gathered.all, lambda game: games.append(finished(game, day_first)))
    times = {game.line: at.replace(tzinfo=at.tzinfo or UTC) for game in games if (at := game.played_at)}
    if len(times) == len(games):
        games.sort(key=lambda game: times[game.line])
    titles = [Note(row.line, f"{quoted(', '.join(row.filled))} was left out as a title.") for row in table.titles]
    return ResultsFile(tuple(games), columns.described(header), capped([*table.notes, *titles]))


def _closed(row: Row) -> Row:
    if row.has_open_quote:
        raise ReadError.because("A quotation mark is opened and never closed.", row.line)
    return row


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
