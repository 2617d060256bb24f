"""The second step: rows of cells to a table, with its header if it has one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from rosters.files.grid import Grid, Row
from rosters.files.problems import Note

MAX_TITLE_ROWS = 20
ROWS_TO_JUDGE_BY = 10

# How much a row looks like a header, given the rows below it. Zero is not at all.
HeaderScore = Callable[[Row, Sequence[Row]], float]


@dataclass
class Table:
    """`titles` stand above the header. `rows` is read once, as it is needed."""

    titles: Sequence[Row]
    header: Row | None
    rows: Iterator[Row]
    separator: str
    notes: list[Note]


def find_table(grids: Sequence[Grid], score: HeaderScore) -> Table:
    """The first grid with a header, or else the first."""
    return max((_table(grid, score) for grid in grids), key=lambda table: table.header is not None)


def _table(grid: Grid, score: HeaderScore) -> Table:
    top = list(islice(grid.rows, MAX_TITLE_ROWS + 1 + ROWS_TO_JUDGE_BY))
    scores = [
        score(row, top[place + 1 : place + 1 + ROWS_TO_JUDGE_BY]) + (row.line in grid.ruled_lines)
        for place, row in enumerate(top[: MAX_TITLE_ROWS + 1])
    ]
    if not any(scores):
        return Table((), None, chain(top, grid.rows), grid.separator, grid.notes)
    place = scores.index(max(scores))
    return Table(top[:place], top[place], chain(top[place + 1 :], grid.rows), grid.separator, grid.notes)
