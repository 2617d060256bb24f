"""The one reader of lists of people."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rosters.files import columns
from rosters.files.inline import with_inline_ratings
from rosters.files.listing import table_people, typed_people
from rosters.files.person import MAX_NAME_LENGTH, PeopleList, Person
from rosters.files.problems import Note, ReadError, RowError, capped, quoted
from rosters.files.ratings import Notation
from rosters.files.table import MAX_TITLE_ROWS, MEGABYTE, Row, read_table
from rosters.files.typed import TypedList

MAX_PEOPLE = 5000
MAX_PEOPLE_BYTES = 2 * MEGABYTE
MAX_ROWS = MAX_PEOPLE + MAX_TITLE_ROWS
TOO_MANY = f"The list has more than {MAX_PEOPLE:,} people, which is the limit."


def read_people(source: str | bytes, *, encoding: str | None = None, number_repeats: bool = False) -> PeopleList:
    """Read pasted text, a text file or an .xlsx workbook, or raise ReadError.

    `encoding` is the code page of a file that is not Unicode. `number_repeats` keeps a second Emma as "Emma (2)".
    """
    table = read_table(source, encoding=encoding, max_bytes=MAX_PEOPLE_BYTES, find_columns=columns.find_columns)
    rows = list(islice(table.rows, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise ReadError.because(TOO_MANY)
    if table.header and len(table.header.cells) > 1:
        rows = _counted(table_people(rows, table.notes))
        table.columns = columns.with_name_column(table.columns, table.header)
        table.notes += columns.unused_rating_notes(table, rows)
        people, problems = _read_rows(rows, partial(columns.read_row, table, table.header))
    else:
        rows = with_inline_ratings(_counted(typed_people(rows, table.notes)), table.notes)
        typed = TypedList(rows)
        people, problems = _read_rows(rows, typed.read_row)
        table.notes += typed.notes
    people, repeats = _number_repeats(people, kept=number_repeats)
    if problems or (repeats and not number_repeats):
        refused = [] if number_repeats else repeats
        raise ReadError(problems + refused, people=people, has_repeated_names=bool(refused))
    return PeopleList(tuple(people), capped(table.notes + repeats))


def _counted(listed: list[Row]) -> list[Row]:
    if len(listed) > MAX_PEOPLE:
        raise ReadError.because(TOO_MANY)
    if not listed:
        raise ReadError.because("The list has nobody in it. Put one person on each line.")
    return listed


def _read_rows(rows: Sequence[Row], read_row: Callable[[Row], tuple[Person, str]]) -> tuple[list[Person], list[Note]]:
    entries, people, problems = [], [], []
    for row in rows:
        try:
            entries.append(read_row(row))
        except RowError as error:
            problems.append(Note(row.line, str(error)))
    notation = Notation.of((rating for _, rating in entries), semicolons=rows[0].separator == ";")
    for person, rating in entries:
        try:
            people.append(replace(person, rating=notation.read(rating)))
        except RowError as error:
            problems.append(Note(person.line, str(error)))
    return people, problems


def _number_repeats(people: Sequence[Person], *, kept: bool) -> tuple[list[Person], list[Note]]:
    """Everyone under a name of their own, and a note for each who had to be numbered."""
    taken = {person.name.casefold() for person in people}
    first_lines: dict[str, int] = {}
    copies: Counter[str] = Counter()
    numbered, notes = [], []
    for person in people:
        name, key = person.name, person.name.casefold()
        if key not in first_lines:
            first_lines[key] = person.line
        else:
            while name.casefold() in taken:
                copies[key] += 1
                suffix = f" ({copies[key] + 1})"
                name = person.name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
            taken.add(name.casefold())
            outcome = f"This one is kept as {quoted(name)}." if kept else "Remove one, or tell them apart."
            notes.append(Note(person.line, f"{quoted(person.name)} is also on line {first_lines[key]}. {outcome}"))
        numbered.append(person if name == person.name else replace(person, name=name))
    return numbered, notes
