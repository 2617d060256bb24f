"""A Markdown table, as chats, wikis and notes apps copy it."""

import re
from collections.abc import Sequence
from itertools import groupby

from rosters.files.cells import clean

BORDER = re.compile(r"(?<!\\)\|")
BOXED = re.compile(r"\|[^|]*\|.*\|")
DASHES = re.compile(r":?-+:?")
EMPHASISED = re.compile(r"(\*\*|`)(.+)\1")


def with_tabs(lines: Sequence[str]) -> tuple[list[str], set[int]]:
    """The lines with each table's cells between tabs and its dashes blanked, and the line numbers of the headers."""
    plain, headers = list(lines), set()
    for has_borders, places in groupby(range(len(lines)), lambda place: "|" in lines[place]):
        if not has_borders:
            continue
        rows = list(places)
        dashes = {row for row in rows[1:] if _is_dashes(lines[row])}
        if len(rows) > 1 and all(_is_boxed(lines[row]) for row in rows):
            table = rows
        else:
            table = rows[rows.index(min(dashes)) - 1 :] if dashes else []
        for row in table:
            plain[row] = "" if row in dashes else "\t".join(_cells(lines[row]))
        headers |= dashes
    return plain, headers


def _is_boxed(line: str) -> bool:
    """Rows like "| Ann | 7 |" are a table even when copied without the dashes."""
    return bool(BOXED.fullmatch(line.strip()))


def _is_dashes(line: str) -> bool:
    return all(map(DASHES.fullmatch, _cells(line)))


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in BORDER.split(clean(line).removeprefix("|"))]
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [(found[2] if (found := EMPHASISED.fullmatch(cell)) else cell).replace(r"\|", "|") for cell in cells]
