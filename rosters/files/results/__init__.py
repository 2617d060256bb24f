"""The reader of results files: bytes to cells, cells to a table, columns to meanings, rows to games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from rosters.files.dates import puts_day_first
from rosters.files.game import FileGame
from rosters.files.grid import MEGABYTE, Row, read_grids
from rosters.files.problems import MAX_MESSAGES, Note, ReadError, RowError, capped, quoted
from rosters.files.results.by_game import GameLines
from rosters.files.results.by_player import PlayerRows
from rosters.files.results.columns import Columns, column_index
from rosters.files.results.games import MAX_GAMES, GameRows, Games, finished
from rosters.files.results.meanings import MEANINGS, ResultsColumn
from rosters.files.table import Table, find_table

__all__ = [
    "MAX_GAMES",
    "MAX_RESULTS_BYTES",
    "MEANINGS",
    "ResultsColumn",
    "read_results",
    "read_results_columns",
    "read_results_file",
]

Numbered = TypeVar("Numbered", Row, GameRows)

MAX_RESULTS_BYTES = 10 * MEGABYTE
NO_HEADER = (
    "The file needs a header with the columns game, team, player and won (or score), "
    "or else Team 1, Team 2 and Winner (or Score). If it has them under other names, say which they are."
)


class ResultsFile(NamedTuple):
    games: tuple[FileGame, ...]
    columns: list[ResultsColumn]
    notes: tuple[Note, ...]


def read_results(source: str | bytes, *, encoding: str | None = None) -> tuple[FileGame, ...]:
    return read_results_file(source, encoding=encoding).games


def read_results_file(
    source: str | bytes, *, encoding: str | None = None, told: Mapping[str, str] | None = None
) -> ResultsFile:
    """The games, by date if all have one and otherwise in the file's order. Raises ReadError.

    `told` gives the MEANINGS of columns, by heading or by number from 1, in place of the guesses.
    """
    told = told or {}
    table = _find_table(source, encoding)
    header = table.header
    if header is None:
        raise ReadError.because(NO_HEADER)
    _check(told, header)
    columns = Columns(header, told)
    if not columns.is_enough:
        raise ReadError.because(NO_HEADER)
    notes = [Note(row.line, f"{quoted(', '.join(row.filled))} was left out as a title.") for row in table.titles]
    if not Columns(header, {}).is_enough:
        notes.append(Note(header.line, f"{quoted(', '.join(header.filled))} was read as the header."))
    first_rows, gathered = list(islice(table.rows, 1)), Games()
    rows = (_closed(row) for row in chain(first_rows, table.rows) if row.cells != header.cells)
    if columns.is_by_player:
        _for_each(rows, PlayerRows(columns, gathered).add)
    else:
        listed = list(islice(rows, MAX_GAMES + 1))
        lines = GameLines(columns, gathered, listed)
        _for_each(listed, lines.add)
        if cell := lines.parted_at_spaces:
            notes.append(Note(None, f"Names were parted at spaces, so {quoted(cell)} is {len(cell.split())} players."))
    if not gathered.all:
        raise ReadError.because("The file has no games.")
    return ResultsFile(_in_order(gathered), columns.described(header, first_rows[0]), capped([*table.notes, *notes]))


def read_results_columns(source: str | bytes, *, encoding: str | None, told: Mapping[str, str]) -> list[ResultsColumn]:
    """What the columns of a refused file were taken for, so that they can be corrected."""
    try:
        table = _find_table(source, encoding)
        return Columns(table.header, told).described(table.header, next(table.rows, None)) if table.header else []
    except ReadError:
        return []


def _find_table(source: str | bytes, encoding: str | None) -> Table:
    """Where no row is known for a header, the first full one may be a header in other words."""
    for score in (_is_known_header, _is_full):
        table = find_table(read_grids(source, encoding=encoding, max_bytes=MAX_RESULTS_BYTES), score)
        if table.header:
            break
    return table


def _is_known_header(row: Row, below: Sequence[Row]) -> bool:
    return Columns(row, {}).is_enough


def _is_full(row: Row, below: Sequence[Row]) -> bool:
    return len(row.filled) > 1 and all(len(row.filled) + 1 >= len(each.filled) for each in below)


def _check(told: Mapping[str, str], header: Row) -> None:
    for key, meaning in told.items():
        if column_index(header, key) is None:
            advice = f"Give a heading, or a number up to {len(header.cells)}."
            raise ReadError.because(f"There is no column {quoted(key)}. {advice}")
        if meaning not in MEANINGS:
            raise ReadError.because(f"A column cannot be {quoted(meaning)}. Choose from {', '.join(MEANINGS)}.")


def _in_order(gathered: Games) -> tuple[FileGame, ...]:
    day_first = puts_day_first(game.date for game in gathered.all if game.date)
    games: list[FileGame] = []
    _for_each(gathered.all, lambda game: games.append(finished(game, day_first)))
    times = {game.line: at.replace(tzinfo=at.tzinfo or UTC) for game in games if (at := game.played_at)}
    if len(times) == len(games):
        games.sort(key=lambda game: times[game.line])
    return tuple(games)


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
