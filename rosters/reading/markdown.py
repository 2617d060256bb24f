"""A Markdown table, as chats, wikis and notes apps copy it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from rosters.reading.cells import clean

BORDER = re.compile(r"(?<!\\)\|")
DASHES = re.compile(r":?-+:?")
EMPHASISED = re.compile(r"(\*\*|`)(.+)\1")


def with_tabs(lines: Sequence[str]) -> tuple[list[str], set[int]]:
    """The lines with each table's cells between tabs and its dashes blanked, and the line numbers of the headers."""
    plain, headers = list(lines), set()
    for place in range(1, len(plain)):
        if _has_a_border(plain[place - 1]) and _has_a_border(plain[place]) and _is_dashes(plain[place]):
            rows = list(takewhile(lambda row: _has_a_border(plain[row]), range(place - 1, len(plain))))
            for row in rows:
                plain[row] = "" if row == place else "\t".join(_cells(plain[row]))
            headers.add(place)
    return plain, headers


def _has_a_border(line: str) -> bool:
    return "|" in line


def _is_dashes(line: str) -> bool:
    return all(map(DASHES.fullmatch, _cells(line)))


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in BORDER.split(clean(line).removeprefix("|"))]
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [(found[2] if (found := EMPHASISED.fullmatch(cell)) else cell).replace(r"\|", "|") for cell in cells]
