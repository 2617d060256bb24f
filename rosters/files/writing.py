"""Text that spreadsheets show as it is and that the readers take back unchanged."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from rosters.files.cells import clean, format_number, guard
from rosters.files.grid import SEPARATORS
from rosters.files.people import read_people
from rosters.files.person import Person, Status
from rosters.files.problems import ReadError

BYTE_ORDER_MARK = "\ufeff"
HEADINGS = {Status.PLAYING: [], Status.RESERVE: ["", "Reserves:"], Status.OUT: ["", "Out:"]}


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV for a spreadsheet. The byte order mark tells Excel that it is UTF-8, and no cell runs as a formula."""
    output = io.StringIO()
    plain, all_quoted = csv.writer(output), csv.writer(output, quoting=csv.QUOTE_ALL)
    cell = lru_cache(maxsize=4096, typed=True)(_cell)  # A name recurs in thousands of rows.
    for row in rows:
        cells = [cell(value if isinstance(value, str | int | float | None) else str(value)) for value in row]
        # Unquoted, "a;=b" would hold a formula for a spreadsheet that splits at semicolons.
        (all_quoted if ";" in "".join(cells) else plain).writerow(cells)
    return BYTE_ORDER_MARK + output.getvalue()


def write_people(people: Iterable[Person]) -> str:
    """People as one would type them, under a header only if they have attributes or would be misread without."""
    listed = tuple(
        Person(person.name, person.rating, person.tags, attributes=person.attributes, status=status)
        for everyone in [list(people)]
        for status in Status
        for person in everyone
        if person.status is status
    )
    lines = []
    for status, heading in HEADINGS.items():
        typed = [_typed_line(filter(None, _person_cells(person))) for person in listed if person.status is status]
        lines += [*heading, *typed] if typed else []
    with suppress(ReadError):
        if not listed or read_people("\n".join(lines)).everyone == listed:
            return "\n".join(lines)
    return _as_table(listed)


def _as_table(people: Sequence[Person]) -> str:
    headings = list(dict.fromkeys(heading for person in people for heading, _ in person.attributes))
    has_status = any(person.status is not Status.PLAYING for person in people)
    rows = [["Name", "Rating", "Tags", *["Status"] * has_status, *headings]]
    for person in people:
        values = dict(person.attributes)
        rows.append(
            [*_person_cells(person), *[person.status] * has_status, *(_cell(values.get(each)) for each in headings)]
        )
    return "\n".join(map(_typed_line, rows))


def _cell(value: object) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        return format_number(value)
    return "" if value is None else guard(clean(str(value)))


def _person_cells(person: Person) -> Sequence[str]:
    return [_cell(person.name), _cell(person.rating), " ".join(f"#{tag}" for tag in person.tags)]


def _typed_line(cells: Iterable[str]) -> str:
    return ", ".join(_quoted(cell) if any(mark in cell for mark in f'"{SEPARATORS}') else cell for cell in cells)


def _quoted(cell: str) -> str:
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_ALL, lineterminator="").writerow([cell])
    return output.getvalue()
