"""Ratings as people write them: 7.5, 7,5, 1 500 or 1,500.25."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rosters.files.cells import THOUSANDS_LOOKALIKE
from rosters.files.problems import AmbiguousNumberError, RowError, quoted
from rosters.files.words import MARKS

MAX_RATING = 1_000_000_000
UNRATED = frozenset({"", "-", "–", "—", "?", "n/a", "na", "none", "null", "unrated"})
NUMBER_LIKE = re.compile(r"[-−+]?[.,]?\d[\d.,'’ ]*(?:[eE][-+]?\d+)?")
SPELLINGS = {
    decimal: re.compile(
        rf"\+?(?:\d+|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|(?=[{decimal}]\d))(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for decimal, thousands in (".,", ",.")
}
HUNDREDS = re.compile(r"\d{3,}")
STAR = "[{}]\ufe0f?".format("".join(mark for mark, kind in MARKS.items() if kind == "star"))
STARS = re.compile(rf"(?:{STAR} ?)+½?☆*|☆+|\*{{1,10}}")
ON_A_SCALE = re.compile(rf"(?:{STAR} ?)?(\d{{1,9}}(?:[.,]\d{{1,9}})?)(?: ?(?:/ ?([1-9]\d{{0,3}})|%|{STAR}|\*|stars?))?")
LABELLED = re.compile(r"(\d{1,3})(?: [-–=] |: | \()[^\d]+")  # A form's "3 - Intermediate".
MAX_RATING_LENGTH = 400


@dataclass(frozen=True)
class Notation:
    """What a list's other ratings say about one such as 1,500. `decimal_mark` is None where they leave it open."""

    decimal_mark: str | None
    doubts_dot: bool

    @classmethod
    def of(cls, texts: Iterable[str], *, semicolons: bool) -> Self:
        distinct = set(texts)
        marks = {marks[0] for text in distinct if len(marks := _possible_marks(text)) == 1}
        # Semicolons come from countries that write 1.500 for 1500, and beside 950 it is hardly 1.5.
        return cls(marks.pop() if len(marks) == 1 else None, semicolons or any(map(HUNDREDS.fullmatch, distinct)))

    def read(self, text: str) -> float | None:
        if text.casefold() in UNRATED:
            return None
        digits = re.sub(rf"[^\d{self._mark(text)}eE+-]", "", text)
        rating = float(digits.replace(",", "."))
        if rating > MAX_RATING:
            raise RowError(f"The rating {quoted(text)} is above the limit of {MAX_RATING:,}.")
        return rating

    def _mark(self, text: str) -> str:
        marks = _possible_marks(text)
        if not marks:
            if text[0] in "-−" and NUMBER_LIKE.fullmatch(text):
                raise RowError(f"The rating {quoted(text)} is negative. Use zero or more.")
            raise RowError(f"{quoted(text)} is not a rating. Write a number such as 7 or 7.5, or leave it out.")
        if not THOUSANDS_LOOKALIKE.fullmatch(text.removeprefix("+")):
            return marks[0]
        if self.decimal_mark:
            return self.decimal_mark
        if "." in text and not self.doubts_dot:
            return "."
        whole, fraction = re.split("[.,]", text)
        advice = f"Write {whole}{fraction} or {whole}.{fraction}0."
        raise AmbiguousNumberError(f"{quoted(text)} can be read in two ways. {advice}")


def without_scale(text: str) -> tuple[str, int | None]:
    """The number in "7/10", "85%" or a row of stars, and what it is out of if the text says so."""
    if STARS.fullmatch(text):
        return str(len(re.findall(rf"{STAR}|\*", text)) + text.count("½") / 2), None
    if found := ON_A_SCALE.fullmatch(text):
        return found[1], int(found[2]) if found[2] else None
    return labelled[1] if (labelled := LABELLED.fullmatch(text)) else text, None


def is_rating(text: str) -> bool:
    return bool(NUMBER_LIKE.fullmatch(text) or ON_A_SCALE.fullmatch(text) or STARS.fullmatch(text))


def _possible_marks(text: str) -> list[str]:
    if len(text) > MAX_RATING_LENGTH:
        return []
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(text)]
