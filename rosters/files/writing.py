"""Text that spreadsheets show as it is and that the readers take back unchanged."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rosters.files.cells import clean, format_number, guard
from rosters.files.people import read_people
from rosters.files.person import Person
from rosters.files.problems import ReadError
from rosters.files.table import SEPARATORS

BYTE_ORDER_MARK = "\ufeff"
LINE_END = "\r\n"
NEEDS_QUOTES = re.compile(f'["{SEPARATORS}]')


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV for a spreadsheet. The byte order mark tells Excel that it is UTF-8, and no cell runs as a formula."""
    return BYTE_ORDER_MARK + "".join(_line([csv_field(value) for value in row]) for row in rows)


def csv_field(value: object) -> str:
    """A value as it stands in a line of CSV. Cleaning leaves no line break to quote."""
    cell = _cell(value)
    return _quoted(cell) if "," in cell or '"' in cell else cell


def csv_lines(before: Sequence[str], fields: Sequence[str], after: Sequence[str]) -> str:
    """The lines of one or more rows that differ in one field: what `write_csv` writes, without going row by row."""
    start, end = ",".join([*before, ""]), ",".join(["", *after]) + LINE_END
    lines = start + (end + start).join(fields) + end
    return "".join(_line([*before, field, *after]) for field in fields) if ";" in lines else lines


def write_people(people: Iterable[Person]) -> str:
    """Names, ratings and tags as one would type them, under a header only where they would be misread without."""
    listed = tuple(Person(person.name, person.rating, person.tags) for person in people)
    text = "\n".join(_typed_line(filter(None, _person_cells(person))) for person in listed)
    with suppress(ReadError):
        if not listed or read_people(text).people == listed:
            return text
    return "\n".join(["Name, Rating, Tags", *(_typed_line(_person_cells(person)) for person in listed)])


def _line(fields: Sequence[str]) -> str:
    # Unquoted, "a;=b" would hold a formula for a spreadsheet that splits at semicolons.
    if any(";" in field for field in fields):
        fields = [field if field.startswith('"') else _quoted(field) for field in fields]
    return ",".join(fields) + LINE_END


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _cell(value: object) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        return format_number(value)
    return "" if value is None else guard(clean(str(value)))


def _person_cells(person: Person) -> Sequence[str]:
    return [_cell(person.name), _cell(person.rating), " ".join(f"#{tag}" for tag in person.tags)]


def _typed_line(cells: Iterable[str]) -> str:
    return ", ".join(_quoted(cell) if NEEDS_QUOTES.search(cell) else cell for cell in cells)
