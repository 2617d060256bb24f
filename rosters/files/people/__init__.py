"""The one reader of lists of people: bytes to cells, cells to a table, columns to meanings, rows to people."""

from collections.abc import Iterable
from itertools import islice

from rosters.files.decoding import decode
from rosters.files.grid import MEGABYTE, Row, read_grids
from rosters.files.people.chat import read_lines
from rosters.files.people.columns import find_meanings, is_table
from rosters.files.people.draft import MAX_PEOPLE, TOO_MANY, Draft
from rosters.files.people.finishing import finish
from rosters.files.people.headings import header_score
from rosters.files.people.lines import add_typed_people
from rosters.files.people.lobby import add_lobby, is_lobby
from rosters.files.people.rows import TableReader, own_rows
from rosters.files.people.sections import sort_lines
from rosters.files.person import Column, Corrections, PeopleList
from rosters.files.problems import Note, ReadError
from rosters.files.table import Table, find_table
from rosters.files.workbook import ZIP_SIGNATURE

__all__ = ["MAX_PEOPLE", "MAX_PEOPLE_BYTES", "as_box_text", "read_people"]

MAX_PEOPLE_BYTES = 2 * MEGABYTE
MAX_ROWS = 2 * MAX_PEOPLE  # A chat or a meeting report has many that are nobody.


def read_people(
    source: str | bytes,
    *,
    encoding: str | None = None,
    number_repeats: bool = False,
    corrections: Corrections | None = None,
    lol: bool = False,
    known: Iterable[str] = (),
    ratings_matter: bool = True,
) -> PeopleList:
    """Read pasted text, a text file or an .xlsx workbook, or raise ReadError.

    `encoding` is the code page of a file that is not Unicode. `number_repeats` keeps a second Emma as "Emma (2)".
    With `lol`, Riot IDs, ranks and roles are looked for. The `known` names of a league are read as they stand.
    A rating that can be read in two ways is refused only if `ratings_matter`.
    """
    told = corrections or Corrections()
    draft = Draft(_by_number(told), frozenset(name.casefold() for name in known), lol, ratings_matter)
    grids = read_grids(source, encoding=encoding, max_bytes=MAX_PEOPLE_BYTES)
    table = find_table(grids, lambda row, below: 0 if draft.lines.get(row.line) else header_score(row, below))
    draft.notes += table.notes
    rows = list(islice(table.rows, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise ReadError.because(TOO_MANY)
    lines = [] if table.header else read_lines(rows)
    columns: list[Column] = []
    if is_lobby(lines):
        add_lobby(lines, draft)
    elif rows and (table.header or told.columns or is_table(rows, table.separator)):
        columns = _add_table(table, rows, draft, told)
    else:
        add_typed_people(sort_lines(lines, draft), draft)
    return finish(draft, columns, told.people, number_repeats=number_repeats, semicolons=table.separator == ";")


def as_box_text(content: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    """A file as it would be pasted, with every row and column, so that its reading can still be corrected."""
    table = find_table(read_grids(content, encoding=encoding, max_bytes=MAX_PEOPLE_BYTES), header_score)
    rows = [*table.titles, *filter(None, [table.header]), *islice(table.rows, MAX_ROWS + 1)]
    if not rows:
        raise ReadError.because("The file has nobody in it.")
    if len(rows) > MAX_ROWS:
        raise ReadError.because(TOO_MANY)
    if content.startswith(ZIP_SIGNATURE):
        return "\n".join(row.text for row in rows), table.notes
    return decode(content, encoding)[0].lstrip("\ufeff"), table.notes


def _by_number(told: Corrections) -> dict[int, bool]:
    """JSON has text for keys."""
    try:
        return {int(line): is_person for line, is_person in told.lines.items()}
    except ValueError:
        raise ReadError.because("A line is given by its number.") from None


def _add_table(table: Table, rows: list[Row], draft: Draft, told: Corrections) -> list[Column]:
    reason = "a title above the header"
    put_in = [row for row in table.titles if not draft.leaves_out(row.line, ", ".join(row.filled), reason)]
    rows = own_rows(table.header, [*put_in, *rows], draft)
    if not rows:
        return []
    columns = find_meanings(table.header, rows, draft, told.columns)
    TableReader(columns, draft, has_commas=table.separator == ",").read(rows)
    return columns
