"""Which rows stand for people. A row that does not, or that may not, is named in a note."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from rosters.files.cells import COMMENT, LIST_MARKER, SUMMARY
from rosters.files.columns import find_columns
from rosters.files.inline import split_inline
from rosters.files.problems import Note, quoted
from rosters.files.ratings import NUMBER_LIKE
from rosters.files.table import Row, skipped, typed_rows
from rosters.files.typed import RATING_ATTEMPT, filled

BARE_NUMBER = re.compile(r"(\d{1,4})[ -](?=[^\W\d])")
HEADING = re.compile(r".*:\W{0,5}|\W*(?i:subs|substitutes|reserves?|wait(?:ing)? ?list)\W*")
RULED_LINE = re.compile(r"[-–—_=*~.…]{3,}")
TITLE_WORD = re.compile(r"(?i)\b(?:class|group|list|register|roster|squad|teams?)\b")
BEFORE_LAST_NAME = re.compile(r"(?:^| )(?:and|&) ")
FEWEST_NAMES_ON_A_LINE = 3  # Two are "Smith, John".


def table_people(rows: Sequence[Row], notes: list[Note]) -> list[Row]:
    """The rows less comments, the sums at the foot, and list markers."""
    sums = len(list(takewhile(lambda row: any(row.cells[1:]) and SUMMARY.fullmatch(row.cells[0]), reversed(rows))))
    listed = []
    for place, row in enumerate(rows):
        if _is_comment(row):
            notes.append(skipped(row, "a comment"))
        elif place >= len(rows) - sums:
            notes.append(skipped(row, "a summary"))
        else:
            listed.append(_with_marker(row, LIST_MARKER, ""))
    return [row for row in listed if any(row.cells)]


def typed_people(rows: Sequence[Row], notes: list[Note]) -> list[Row]:
    """Likewise for a list with no columns, which may come from a chat with all that is said around it."""
    rows = _with_plain_numbering([row for row in rows if not RULED_LINE.fullmatch(row.text)])
    titles = _count_titles(rows)
    notes += [skipped(row, "a title") for row in rows[:titles]]
    listed = []
    for row in rows[titles:]:
        if len(filled(row)) == 1 and not _is_marked(row) and HEADING.fullmatch(row.cells[0]):
            notes.append(skipped(row, "a heading, but not the people under it"))
        else:
            listed.append(row)
    notes += [Note(row.line, f"{quoted(row.cells[0])} was read as a person. Delete it if not.") for row in _odd(listed)]
    listed = table_people(listed, notes)
    if len(listed) == 1 and (people := _side_by_side(listed[0])):
        notes.append(Note(listed[0].line, f"This line was read as {len(people):,} people."))
        return people
    return listed


def _with_marker(row: Row, old: re.Pattern[str], new: str) -> Row:
    found = old.match(row.cells[0])
    if not found:
        return row
    first, text = (new + each.removeprefix(found[0]) for each in (row.cells[0], row.text))
    return row._replace(cells=[first, *row.cells[1:]], text=text)


def _with_plain_numbering(rows: list[Row]) -> list[Row]:
    """In "1 Ann" the number is a marker only where the list counts on from it: "50 Cent" is a name."""
    numbers = [int(found[1]) for row in rows if (found := BARE_NUMBER.match(row.cells[0]))]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return rows
    return [_with_marker(row, BARE_NUMBER, "- ") for row in rows]


def _count_titles(rows: Sequence[Row]) -> int:
    """The rows above a numbered list, or those at the top that are unlike all the rest."""
    unrated = len(list(takewhile(lambda row: not _is_marked(row) and not _is_rated(row), rows)))
    if not unrated:
        return 0
    if sum(map(_is_marked, rows)) > unrated and _is_marked(rows[unrated]):
        return unrated
    if 0 < (apart := _count_set_apart(rows)) <= unrated:
        top, rest = rows[:apart], rows[apart:]
        if all(map(_has_a_rating, rest)) and not any(map(_has_a_rating, top)):
            return len(top)
        if any(map(_has_a_digit, top)) and not any(map(_has_a_digit, rest)):
            return len(top)
    is_title = [bool(TITLE_WORD.search(row.cells[0])) for row in rows]
    is_header = "rating" in find_columns(rows[0].text.replace("|", " ").split())  # with no columns between headings
    return int(len(rows) > 1 and (is_header or (is_title[0] and not any(is_title[1:]))))


def _count_set_apart(rows: Sequence[Row]) -> int:
    """The few rows above the list's only gap."""
    gaps = [place for place, (above, below) in enumerate(pairwise(rows), 1) if below.line > above.line + 1]
    return gaps[0] if len(gaps) == 1 and 2 * gaps[0] < len(rows) else 0


def _odd(rows: Sequence[Row]) -> list[Row]:
    """Rows that may be no people: "Bring a ball" in a numbered list, or "Autumn term" on top of a rated one.

    On top of an unrated list it looks like any full name, unless a gap sets it apart.
    """
    if 2 * sum(map(_is_marked, rows)) > len(rows):
        doubtful = rows
    else:
        stands_apart = _count_set_apart(rows) == 1 and " " in rows[0].cells[0]
        doubtful = rows[:1] if stands_apart or 2 * sum(map(_is_rated, rows)) > len(rows) else []
    return [row for row in doubtful if row.cells[0] and not (_is_marked(row) or _is_rated(row) or _is_comment(row))]


def _side_by_side(row: Row) -> list[Row]:
    """The people of "Ann, Bo, Cy and Di" or "Ann, 7, Bo, 6", and none if the line may be one person."""
    *cells, last = filled(row)
    people: list[list[str]] = []
    for cell in filter(None, [*cells, *BEFORE_LAST_NAME.split(last)]):
        if people and (RATING_ATTEMPT.match(cell) or cell.startswith("#")):
            people[-1].append(cell)
        else:
            people.append([cell])
    rows = [each._replace(line=row.line) for each in typed_rows([", ".join(person) for person in people])]
    is_list = len(rows) >= FEWEST_NAMES_ON_A_LINE or (len(rows) > 1 and all(map(_is_rated, rows)))
    return rows if is_list else []


def _is_comment(row: Row) -> bool:
    return COMMENT.match(row.cells[0]) is not None


def _is_marked(row: Row) -> bool:
    return LIST_MARKER.match(row.cells[0]) is not None


def _has_a_digit(row: Row) -> bool:
    return any(map(str.isdecimal, row.cells[0]))


def _has_a_rating(row: Row) -> bool:
    return _is_rated(row) or split_inline(row) is not None


def _is_rated(row: Row) -> bool:
    return any(map(NUMBER_LIKE.fullmatch, row.cells[1:]))
