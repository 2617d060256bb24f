"""The one reader of lists of people."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from rosters.reading import columns
from rosters.reading.cells import COMMENT, LIST_MARKER, SUMMARY
from rosters.reading.person import MAX_NAME_LENGTH, PeopleList, Person
from rosters.reading.problems import Note, ReadError, RowError, capped, quoted
from rosters.reading.ratings import Notation
from rosters.reading.table import MAX_TITLE_ROWS, MEGABYTE, Row, Table, read_table, skipped
from rosters.reading.typed import TypedList, count_titles

MAX_PEOPLE = 5000
MAX_PEOPLE_BYTES = 2 * MEGABYTE
MAX_ROWS = MAX_PEOPLE + MAX_TITLE_ROWS
TOO_MANY = f"The list has more than {MAX_PEOPLE:,} people, which is the limit."
RATING_IN_NAME = re.compile(r"(?: [-–]|[:=|]) ?\d[\d.]*$|\s\d+\.\d+$")


def read_people(source: str | bytes, *, encoding: str | None = None, number_repeats: bool = False) -> PeopleList:
    """Read pasted text, a text file or an .xlsx workbook, or raise ReadError.

    `encoding` is the code page of a file that is not Unicode. `number_repeats` keeps a second Emma as "Emma (2)".
    """
    table = read_table(source, encoding=encoding, max_bytes=MAX_PEOPLE_BYTES, find_columns=columns.find_columns)
    rows = _listed_rows(table)
    if table.header and len(table.header.cells) > 1:
        table.columns = columns.with_name_column(table.columns, table.header)
        table.notes += columns.unused_rating_notes(table, rows)
        people, problems = _read_rows(rows, partial(columns.read_row, table, table.header))
    else:
        typed = TypedList(rows)
        people, problems = _read_rows(rows, typed.read_row)
        table.notes += typed.notes + _stray_rating_notes(people)
    people, repeats = _number_repeats(people, kept=number_repeats)
    if problems or (repeats and not number_repeats):
        refused = [] if number_repeats else repeats
        raise ReadError(problems + refused, people=people, has_repeated_names=bool(refused))
    return PeopleList(tuple(people), capped(table.notes + repeats))


def _listed_rows(table: Table) -> list[Row]:
    """The rows that stand for people, less their list markers. Any other row is named in a note."""
    rows = list(islice(table.rows, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise ReadError.because(TOO_MANY)
    titles = 0 if table.header else count_titles(rows)
    table.notes += [skipped(row, "a title") for row in rows[:titles]]
    listed = []
    for row in rows[titles:]:
        first, *others = row.cells
        if COMMENT.match(first):
            table.notes.append(skipped(row, "a comment"))
        elif row is rows[-1] and any(others) and SUMMARY.fullmatch(first):
            table.notes.append(skipped(row, "a summary"))
        else:
            marker = LIST_MARKER.match(first)
            listed.append(row._replace(cells=[first[marker.end() :], *others]) if marker else row)
    listed = [row for row in listed if any(row.cells)]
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


def _stray_rating_notes(people: Sequence[Person]) -> list[Note]:
    for person in people:
        if person.rating is None and RATING_IN_NAME.search(person.name):
            return [Note(person.line, f"{quoted(person.name)} was read as a name. Put a comma before a rating.")]
    return []


def _number_repeats(people: Sequence[Person], *, kept: bool) -> tuple[list[Person], list[Note]]:
    """Everyone under a name of their own, and a note for each who had to be numbered."""
    taken = {person.name.casefold() for person in people}
    first_lines: dict[str, int] = {}
    copies: Counter[str] = Counter()
    numbered, notes = [], []
    for person in people:
        name, key = person.name, person.name.casefold()
        if first_lines.setdefault(key, person.line) != person.line:
            while name.casefold() in taken:
                copies[key] += 1
                suffix = f" ({copies[key] + 1})"
                name = person.name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
            taken.add(name.casefold())
            outcome = f"This one is kept as {quoted(name)}." if kept else "Remove one, or tell them apart."
            notes.append(Note(person.line, f"{quoted(person.name)} is also on line {first_lines[key]}. {outcome}"))
        numbered.append(person if name == person.name else replace(person, name=name))
    return numbered, notes
