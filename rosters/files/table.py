"""Text or a workbook as numbered rows of clean cells, under a header if there is one."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from rosters.files import markdown
from rosters.files.cells import TERMINAL_CODE, clean, unguard
from rosters.files.decoding import decode
from rosters.files.problems import Note, ReadError, quoted
from rosters.files.workbook import ZIP_SIGNATURE, read_sheets

MEGABYTE = 1024 * 1024
SEPARATORS = "\t;,\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
MIN_BYTES_PER_LINE = 20
MAX_LINE_LENGTH = 20_000
MAX_TITLE_ROWS = 20
# Further down, a lone "Student" is somebody on the list and no header.
MAX_TITLE_ROWS_ABOVE_ONE_WORD = 2
LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
SEPARATOR_HINT = re.compile(r'\ufeff?"?sep=([\t;,|])"?[\t;, ]*', re.IGNORECASE)
CODE_FENCE = re.compile(r"```\w*")  # Chats wrap a pasted list in these.
QUOTED_TEXT = re.compile(r'"[^"]*"')
TYPED_DECIMAL_COMMA = re.compile(r"(?<=, )\d[\d.]*(?:,\d+)+(?:\.\d+)?(?= *(?:,|#|$))")
HEADING_NOISE = re.compile(r"[(\[].*|[\W_]")

Columns = Mapping[str, Sequence[int]]
HeaderFinder = Callable[[Sequence[str]], Columns]


class Row(NamedTuple):
    """`text` is the whole line, where it was typed."""

    line: int
    cells: Sequence[str]
    separator: str = "\t"
    text: str = ""


@dataclass
class Table:
    """`columns` gives the places of each field that the header names. `rows` is read once, as it is needed."""

    rows: Iterator[Row]
    header: Row | None = None
    columns: Columns = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def cells(self, row: Row, name: str) -> list[str]:
        return [unguard(row.cells[index]) for index in self.columns.get(name, ()) if index < len(row.cells)]

    def cell(self, row: Row, name: str) -> str:
        places = self.columns.get(name)
        return unguard(row.cells[places[0]]) if places and places[0] < len(row.cells) else ""


def read_table(source: str | bytes, *, encoding: str | None, max_bytes: int, find_columns: HeaderFinder) -> Table:
    """`find_columns` says which fields a row names, and gives nothing for a row that is no header."""
    if len(source) > max_bytes or (isinstance(source, str) and len(source.encode(errors="replace")) > max_bytes):
        raise ReadError.because(f"This is larger than the limit of {max_bytes // MEGABYTE} MB.")
    if isinstance(source, str):
        return _from_lines(_lines(source, max_bytes), find_columns)
    if source.startswith(ZIP_SIGNATURE):
        return _from_sheets(read_sheets(source, max_bytes), max_bytes, find_columns)
    text, notes = decode(source, encoding)
    table = _from_lines(_lines(text, max_bytes), find_columns)
    table.notes += notes
    return table


def match_headings(cells: Sequence[str], headings: Mapping[str, Sequence[str]]) -> dict[str, list[int]]:
    """The columns of each field, its likeliest heading first. Case, spaces and "(1-10)" make no difference."""
    places: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        places.setdefault(HEADING_NOISE.sub("", cell.casefold()), []).append(index)
    found = {name: [index for word in words for index in places.get(word, ())] for name, words in headings.items()}
    return {name: indexes for name, indexes in found.items() if indexes}


def skipped(row: Row, reason: str) -> Note:
    return Note(row.line, f"{quoted(', '.join(filter(None, row.cells)))} was left out as {reason}.")


def _from_sheets(sheets: Mapping[str, list[list[str]]], max_bytes: int, find_columns: HeaderFinder) -> Table:
    tables = {name: _from_grid(grid, max_bytes, find_columns) for name, grid in sheets.items()}
    if not tables:
        raise ReadError.because("The workbook is empty.")
    name = max(tables, key=lambda name: tables[name].header is not None)
    if len(tables) > 1:
        tables[name].notes.append(Note(None, f"Only the sheet {quoted(clean(name))} was read."))
    return tables[name]


def _from_grid(grid: list[list[str]], max_bytes: int, find_columns: HeaderFinder) -> Table:
    if len(grid[0]) == 1:  # A typed list, or CSV that the spreadsheet did not split.
        return _from_lines(_lines("\n".join(LINE_END.sub(" ", cell) for (cell,) in grid), max_bytes), find_columns)
    rows = (Row(line, [clean(cell) for cell in cells]) for line, cells in enumerate(grid, 1) if any(cells))
    return _under_header(_filled(rows), find_columns)


def _lines(text: str, max_bytes: int) -> list[str]:
    """Work is done by the line and by the cell, so a flood of empty ones is refused first."""
    max_lines = max_bytes // MIN_BYTES_PER_LINE
    lines = LINE_END.split(TERMINAL_CODE.sub("", text).rstrip(f"{SEPARATORS} \r\n"), max_lines)
    if len(lines) > max_lines:
        raise ReadError.because(f"This has more than the limit of {max_lines:,} lines.")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise ReadError.because(f"The line is longer than the limit of {MAX_LINE_LENGTH:,} characters.", number)
    return ["" if CODE_FENCE.fullmatch(line) else line for line in lines]


def _from_lines(lines: list[str], find_columns: HeaderFinder) -> Table:
    separators = SEPARATORS
    lines, header_lines = markdown.with_tabs(lines)
    if hint := SEPARATOR_HINT.fullmatch(lines[0]):
        lines[0], separators = "", hint[1]
    table = _under_header(_filled(typed_rows(lines, separators)), find_columns)
    if table.header and len(table.header.cells) > 1:
        table.rows = _filled(_records(lines, table.header))
    if not table.header:
        unknown = [row._replace(line=line) for line in header_lines for row in typed_rows([lines[line - 1]])]
        table.notes += [skipped(row, "a header") for row in unknown]
        table.rows = (row for row in table.rows if row.line not in header_lines)
    table.rows = (row for row in table.rows if not table.header or row.cells != table.header.cells)
    return table


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(row.cells))


def _under_header(rows: Iterator[Row], find_columns: HeaderFinder) -> Table:
    """The header is the row near the top that names most fields. What stands above it is a title."""
    top = list(islice(rows, MAX_TITLE_ROWS + 1))
    candidates = {
        place: columns
        for place, row in enumerate(top)
        if (len(row.cells) > 1 or place <= MAX_TITLE_ROWS_ABOVE_ONE_WORD) and (columns := find_columns(row.cells))
    }
    if not candidates:
        return Table(chain(top, rows))
    place = max(candidates, key=lambda place: (len(candidates[place]), sum(map(bool, top[place].cells))))
    notes = [skipped(row, "a title above the header") for row in top[:place]]
    return Table(chain(top[place + 1 :], rows), top[place], candidates[place], notes)


def typed_rows(lines: Sequence[str], separators: str = SEPARATORS) -> Iterator[Row]:
    """With no header to go by, each line has its own separator: people type more names under a pasted list."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            bare = QUOTED_TEXT.sub("_", line).strip()
            separator = next((mark for mark in separators if mark in bare), "," if "," in separators else separators)
            cells = _split(_keep_decimal_commas(line) if separator == "," else line, separator)
            yield Row(number, cells, separator, clean(line))


def _records(lines: Sequence[str], header: Row) -> Iterator[Row]:
    """The rows under a header share its separator, and a quoted cell may run over several lines."""
    separator, body = header.separator, lines[header.line :]
    if separator == "," and ", " in lines[header.line - 1]:
        body = [_keep_decimal_commas(line) for line in body]
    reader = csv.reader((f"{line}\n" for line in body), delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(body):
        number = header.line + start + 1
        try:
            cells = [clean(cell) for cell in next(reader)]
        except csv.Error:
            if reader.line_num > start + 1 and body[start].count('"') % 2:
                raise ReadError.because("A quotation mark is opened and never closed.", number) from None
            cells = _split(body[start], separator)
        if len(cells) == 1 and '"' not in body[start]:
            yield from (row._replace(line=number) for row in typed_rows([body[start]]))
        else:
            yield Row(number, cells, separator)


def _keep_decimal_commas(line: str) -> str:
    """In "Ann, 7,5" the space tells the separator from the decimal comma."""
    head, quote, tail = line.rpartition('"')
    return head + quote + TYPED_DECIMAL_COMMA.sub(r'"\g<0>"', tail)


def _split(line: str, separator: str) -> list[str]:
    if '"' not in line or line.count('"') % 2:
        return [clean(cell) for cell in line.split(separator)]
    return [
        clean(cell) for cell in next(csv.reader([line.lstrip("\ufeff")], delimiter=separator, skipinitialspace=True))
    ]
