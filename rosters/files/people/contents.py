"""What a column holds, going by a sample of its cells."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from rosters.files import words
from rosters.files.cells import CONTACT_OR_TIME
from rosters.files.grid import Row
from rosters.files.people.league import rank_or_none, read_roles
from rosters.files.person import MAX_TAG_LENGTH
from rosters.files.ratings import UNRATED, is_rating

SAMPLED_ROWS = 60
MAX_CATEGORIES = 12
FEWEST_TO_REPEAT = 5
LONG_NUMBER = re.compile(r"\d{5,}|0\d+")
LETTER = re.compile(r"[^\W\d_]")


def role_of(cell: str) -> str | None:
    """Whether "Teacher, Manager" or "StudentEnrollment" is "staff" or a "person"."""
    return words.which_within(words.CAMEL_CASE.sub(" ", cell[: words.LONGEST_PHRASE]), "staff", "person")


class Contents:
    def __init__(self, rows: Sequence[Row], index: int) -> None:
        sample = rows[:: len(rows) // SAMPLED_ROWS + 1]
        cells = (row.cells[index][: words.LONGEST_PHRASE] for row in sample if index < len(row.cells))
        self.cells = [cell for cell in cells if cell.casefold() not in UNRATED]
        self.is_mostly_filled = 2 * len(self.cells) >= len(sample) and bool(self.cells)
        self._is_full = len(self.cells) == len(sample)
        self._distinct = {cell.casefold() for cell in self.cells}

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(test, self.cells))) > len(self.cells)

    def says(self, *keys: str) -> bool:
        return self.mostly(lambda cell: words.which(cell, *keys))

    @cached_property
    def is_numbers(self) -> bool:
        """Half is enough, and "absent" does not count."""
        cells = [cell for cell in self.cells if not words.which(cell, "out")]
        return 2 * sum(map(is_rating, cells)) >= len(cells) > 0 and not self.is_contact_or_time

    @cached_property
    def is_contact_or_time(self) -> bool:
        return self.mostly(CONTACT_OR_TIME.fullmatch)

    @property
    def counts_up(self) -> bool:
        numbers = [int(digits) for cell in self.cells if (digits := cell.removesuffix(".")).isdecimal()]
        steps = {second - first for first, second in pairwise(numbers)}
        return (
            len(numbers) == len(self.cells)
            and len(steps) == 1
            and (steps == {1} or (len(numbers) > 9 and min(steps) > 0))
        )

    @property
    def is_ids(self) -> bool:
        return self.counts_up or (self.mostly(LONG_NUMBER.fullmatch) and len(self._distinct) == len(self.cells))

    @property
    def is_varied(self) -> bool:
        """As names are. An anonymous form says "anonymous" on every row."""
        return self.is_mostly_filled and (len(self._distinct) > 1 or len(self.cells) == 1)

    @property
    def fitness_for_names(self) -> tuple[bool, ...]:
        return self.is_varied, not self.is_numbers, self._is_full

    @property
    def is_names(self) -> bool:
        is_text = self.mostly(LETTER.search) and not (self.is_numbers or self.is_contact_or_time or self.is_tags)
        is_distinct = self.is_varied and 3 * len(self._distinct) > 2 * len(self.cells)
        return is_text and is_distinct and not self.says("positions", "genders", "yes", "no", "playing", "out", "day")

    @property
    def is_tags(self) -> bool:
        return self.mostly(lambda cell: cell.startswith("#") and LETTER.match(cell, 1))

    @property
    def is_short(self) -> bool:
        return bool(self.cells) and all(len(cell) <= MAX_TAG_LENGTH for cell in self.cells)

    @property
    def is_categories(self) -> bool:
        repeats = len(self.cells) < FEWEST_TO_REPEAT or 4 * len(self._distinct) <= 3 * len(self.cells)
        return self.is_short and len(self._distinct) <= MAX_CATEGORIES and repeats and not self.is_contact_or_time

    @property
    def is_ranks(self) -> bool:
        return self.mostly(lambda cell: rank_or_none(cell) is not None or cell.casefold() == "unranked")

    @property
    def is_roles(self) -> bool:
        return self.mostly(lambda cell: read_roles(cell) or cell.casefold() == "fill")
