"""People in a list with no header: a name, then perhaps a rating and #tags."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from rosters.files.cells import unguard
from rosters.files.person import Person, checked_name, split_tags
from rosters.files.problems import Note, RowError, quoted
from rosters.files.ratings import NUMBER_LIKE, UNRATED
from rosters.files.table import Row

# Meant as a rating, rightly or wrongly, and so never part of a name. "Nan" and "Na" are names; "NaN" is not.
RATING_ATTEMPT = re.compile(
    r"[-−+]?[.,]?\d|(?:NaN|nan|NAN|N/A|n/a|[-–—?]|#[A-Z/0]+[!?]|#N/A)$"
    r"|(?i:[-+]?(?:inf|infinity|∞)|zero|one|two|three|four|five|six|seven|eight|nine|ten|none|null|unrated)$"
)
EMAIL_ADDRESS = re.compile(r"[^@ ]+@[^@. ]+\.[^@ ]+")
ROW_NUMBER = re.compile(r"\d{1,12}")
TRAILING_TAG = re.compile(r" (?=#\w)")


class TypedList:
    """Whether "Smith, John" is a whole name or a faulty rating depends on the other lines."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._notes: dict[str, Note] = {}
        self._has_row_numbers = _has_row_numbers(rows)
        if self._has_row_numbers and (first := filled(rows[0])[0]) != "1":
            self._notes["numbers"] = Note(rows[0].line, f"{quoted(first)} and the numbers below it were left out.")
        self._second_is_rating = any(
            len(cells := self._cells(row)) > 1 and NUMBER_LIKE.fullmatch(cells[1]) for row in rows
        )

    @property
    def notes(self) -> list[Note]:
        return list(self._notes.values())

    def read_row(self, row: Row) -> tuple[Person, str]:
        """The person without a rating, and the rating's text: that is read in the light of the whole list."""
        first, *others = self._cells(row)
        if first.startswith('"') and first.count('"') == 1:
            raise RowError("A quotation mark is not closed on this line.")
        if NUMBER_LIKE.fullmatch(first) and others and not RATING_ATTEMPT.match(others[0]) and others[0][0] != "#":
            message = f"The {quoted(first)} before the name was read as a rating. If it is none, delete that column."
            self._notes.setdefault("order", Note(row.line, message))
            first, others[0] = others[0], first
        if any(map(EMAIL_ADDRESS.fullmatch, others)):
            self._notes.setdefault("addresses", Note(row.line, "E-mail addresses were left out."))
            others = [cell for cell in others if not EMAIL_ADDRESS.fullmatch(cell)]
        others = [part for cell in others for part in TRAILING_TAG.split(cell)]
        tags = [cell for cell in others if _is_tag(cell)]
        others = [cell for cell in others if not _is_tag(cell)]
        words = list(takewhile(lambda cell: not RATING_ATTEMPT.match(cell), others))
        rating, *extra = others[len(words) :] or [""]
        if extra:
            self._leave_out(row, rating, extra[0])
        name = self._whole_name(row, unguard(first), words, rating)
        return Person(checked_name(name), tags=split_tags(",".join(tags)), line=row.line), rating

    def _cells(self, row: Row) -> list[str]:
        cells = filled(row)[self._has_row_numbers :]
        if len(cells) == 1 and not row.cells[0] and NUMBER_LIKE.fullmatch(cells[0]):
            return ["", *cells]  # A rating that has lost its name.
        return cells

    def _whole_name(self, row: Row, first: str, words: list[str], rating: str) -> str:
        if not words:
            return first
        if len(words) > 1:
            raise RowError("Put one person on each line, or add a header such as “Name, Rating” to name the columns.")
        name = (", " if row.separator == "," else " ").join([first, *words])
        if self._second_is_rating and rating.casefold() in UNRATED:
            raise RowError(
                f"{quoted(words[0])} is not a rating. Write a number, put # before a tag, "
                "or put quotes round a name with a comma in it."
            )
        self._notes.setdefault("names", Note(row.line, f"{quoted(name)} and lines like it were read as whole names."))
        return name

    def _leave_out(self, row: Row, rating: str, extra: str) -> None:
        if row.separator == "," and rating.isdecimal() and extra.isdecimal():
            raise RowError(
                f"{quoted(f'{rating},{extra}')} may be one rating or two columns. Write the rating with a point, "
                "or add a header such as “Name, Rating, Age”."
            )
        message = f"{quoted(extra)} and whatever else follows a rating was left out. A tag starts with #."
        self._notes.setdefault("extra", Note(row.line, message))


def _has_row_numbers(rows: Sequence[Row]) -> bool:
    """Whole numbers before the names are no ratings if they count up by one, or if ratings follow the names."""
    lines = list(map(filled, rows))
    if len(lines) < 2 or not all(len(cells) > 1 and ROW_NUMBER.fullmatch(cells[0]) for cells in lines):
        return False
    counts_up = all(int(below[0]) == int(above[0]) + 1 for above, below in pairwise(lines))
    is_rated = any(NUMBER_LIKE.fullmatch(cell) for cells in lines for cell in cells[2:])
    return is_rated or (counts_up and not all(NUMBER_LIKE.fullmatch(cells[1]) for cells in lines))


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _is_tag(cell: str) -> bool:
    return cell.startswith("#") and not RATING_ATTEMPT.match(cell)
