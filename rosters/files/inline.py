"""Ratings with no separator before them: "Dana 7", "Dana (7)", "Dana - 7"."""

import re
from collections import Counter

from rosters.files.problems import Note, quoted
from rosters.files.table import Row

MAX_INLINE_LENGTH = 200
INLINE = re.compile(
    r"""(?P<name> (?=.*[^\W\d]) (?: [^",] | ,\ (?=[^\W\d]) )+? )
        (?: \ ?[-–—:=|]\ ? | \ ?[(\[] | \ )
        (?P<rating> \d+ (?:[.,/]\d+)? )
        [^\w\#]* (?P<tags> \#.* )?""",
    re.VERBOSE,
)


def split_inline(row: Row) -> re.Match[str] | None:
    return INLINE.fullmatch(row.text) if row.separator == "," and len(row.text) <= MAX_INLINE_LENGTH else None


def with_inline_ratings(rows: list[Row], notes: list[Note]) -> list[Row]:
    """A number ends most lines: it is the rating, unless it only tells "Player 1" from "Player 2"."""
    parts = [split_inline(row) for row in rows]
    found = [(row, part) for row, part in zip(rows, parts, strict=True) if part]
    names = Counter((part["name"] if part else row.cells[0]).casefold() for row, part in zip(rows, parts, strict=True))
    unlike = [row for row, part in found if names[part["name"].casefold()] == 1]
    if 2 * len(found) > len(rows) > 1 and 2 * len(unlike) >= len(found):
        advice = "Put quotes round a name that ends in a number."
        notes.append(Note(unlike[0].line, f"{quoted(unlike[0].text)} and lines like it were read as rated. {advice}"))
        return [row._replace(cells=part.groups("")) if part else row for row, part in zip(rows, parts, strict=True)]
    notes += [
        Note(row.line, f"{quoted(row.cells[0])} was read as a name. Put a comma before a rating.")
        for row in unlike
        if len(row.cells) == 1
    ]
    return rows
