"""The first step: text or a file to numbered rows of clean cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from rosters.files import markdown
from rosters.files.cells import TERMINAL_CODE, clean
from rosters.files.decoding import decode
from rosters.files.problems import Note, ReadError, quoted
from rosters.files.workbook import ZIP_SIGNATURE, read_sheets

MEGABYTE = 1024 * 1024
SEPARATORS = "\t;,\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}"
MIN_BYTES_PER_LINE = 20
MAX_LINE_LENGTH = 20_000
SAMPLED_LINES = 100
LINE_END = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
SEPARATOR_HINT = re.compile(r'\ufeff?"?sep=([\t;,|])"?[\t;, ]*', re.IGNORECASE)
CODE_FENCE = re.compile(r"```\w*")  # Chats wrap a pasted list in these.
QUOTED_TEXT = re.compile(r'"[^"]*"')
TYPED_DECIMAL_COMMA = re.compile(r"(?<=, )\d[\d.]*(?:,\d+)+(?:\.\d+)?(?= *(?:,|#|$))")


class Row(NamedTuple):
    """`text` is the row as it was written."""

    line: int
    cells: Sequence[str]
    text: str
    has_open_quote: bool = False

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


@dataclass
class Grid:
    """`rows` has no empty ones, and is read once. `ruled_lines` are those that Markdown marks as headers."""

    rows: Iterator[Row]
    separator: str = "\t"
    ruled_lines: set[int] = field(default_factory=set)
    notes: list[Note] = field(default_factory=list)


def read_grids(source: str | bytes, *, encoding: str | None, max_bytes: int) -> list[Grid]:
    """One grid for text, and one for each sheet of a workbook."""
    if len(source) > max_bytes or (isinstance(source, str) and len(source.encode(errors="replace")) > max_bytes):
        raise ReadError.because(f"This is larger than the limit of {max_bytes // MEGABYTE} MB.")
    if isinstance(source, str):
        return [_from_text(source, max_bytes, [])]
    if not source.startswith(ZIP_SIGNATURE):
        text, notes = decode(source, encoding)
        return [_from_text(text, max_bytes, notes)]
    sheets = read_sheets(source, max_bytes)
    if not sheets:
        raise ReadError.because("The workbook is empty.")
    return [
        _from_sheet(
            cells, max_bytes, [Note(None, f"Only the sheet {quoted(clean(name))} was read.")][: len(sheets) - 1]
        )
        for name, cells in sheets.items()
    ]


def split_line(line: str) -> tuple[list[str], str]:
    """The cells of a line that stands by itself, and its separator."""
    bare = QUOTED_TEXT.sub("_", line).strip()
    separator = next((mark for mark in SEPARATORS if mark in bare), ",")
    return _split(_keep_decimal_commas(line) if separator == "," else line, separator), separator


def _from_sheet(sheet: list[list[str]], max_bytes: int, notes: list[Note]) -> Grid:
    if len(sheet[0]) == 1:  # A typed list, or CSV that the spreadsheet did not split.
        return _from_text("\n".join(LINE_END.sub(" ", cell) for (cell,) in sheet), max_bytes, notes)
    cleaned = ((line, _cleaned(cells)) for line, cells in enumerate(sheet, 1) if any(cells))
    return Grid((Row(line, cells, "\t".join(cells)) for line, cells in cleaned if any(cells)), notes=notes)


def _from_text(text: str, max_bytes: int, notes: list[Note]) -> Grid:
    lines, ruled_lines = markdown.with_tabs(_lines(text, max_bytes))
    if hint := SEPARATOR_HINT.fullmatch(lines[0]):
        lines = ["", *(line.replace("|", "\t") if hint[1] == "|" else line for line in lines[1:])]
    sample = [QUOTED_TEXT.sub("_", line).strip(" ") for line in islice(filter(str.strip, lines), SAMPLED_LINES)]
    separator = hint[1].replace("|", "\t") if hint else _main_separator(sample)
    # In "Ann, 7,5" the space tells the separator from the decimal comma.
    is_typed = separator == "," and all(", " in line for line in sample if "," in line)
    return Grid((row for row in _rows(lines, separator, is_typed) if any(row.cells)), separator, ruled_lines, notes)


def _lines(text: str, max_bytes: int) -> list[str]:
    """Work is done by the line and by the cell, so a flood of empty ones is refused first."""
    max_lines = max_bytes // MIN_BYTES_PER_LINE
    lines = LINE_END.split(TERMINAL_CODE.sub("", text).lstrip("\ufeff").rstrip(" \r\n"), max_lines)
    if len(lines) > max_lines:
        raise ReadError.because(f"This has more than the limit of {max_lines:,} lines.")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise ReadError.because(f"The line is longer than the limit of {MAX_LINE_LENGTH:,} characters.", number)
    return ["" if CODE_FENCE.fullmatch(line) else line for line in lines]


def _main_separator(sample: Sequence[str]) -> str:
    """The one in the longest run of lines: a comma in a title or in every rating is missing from the header."""

    def longest_run(mark: str) -> int:
        runs = groupby(sample, lambda line: mark in line and (mark != "\t" or "," not in line or mark in line.strip()))
        return max((len(list(run)) for has_it, run in runs if has_it), default=0)

    if any("\t" in line.strip() for line in sample[:1]):
        return "\t"
    return max(SEPARATORS, key=longest_run)


def _rows(lines: Sequence[str], separator: str, is_typed: bool) -> Iterator[Row]:
    """A quoted cell may run over several lines. Where the quotes make no sense, each line is a row."""
    ready = [_keep_decimal_commas(line) for line in lines] if is_typed else lines
    reader = csv.reader((f"{line}\n" for line in ready), delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            yield Row(start + 1, _cleaned(next(reader)), "\n".join(lines[start : reader.line_num]))
        except csv.Error:
            for index in range(start, reader.line_num):
                is_open = index == start and lines[index].count('"') % 2 == 1
                yield Row(index + 1, _split(ready[index], separator), lines[index], is_open)


def _keep_decimal_commas(line: str) -> str:
    head, quote, tail = line.rpartition('"')
    return head + quote + TYPED_DECIMAL_COMMA.sub(r'"\g<0>"', tail)


def _split(line: str, separator: str) -> list[str]:
    if '"' not in line or line.count('"') % 2:
        return _cleaned(line.split(separator))
    return _cleaned(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))


def _cleaned(cells: Iterable[str]) -> list[str]:
    return [cell and clean(cell) for cell in cells]
