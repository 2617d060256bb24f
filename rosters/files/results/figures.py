"""The optional columns with each player's figures, and the game's length."""

import re
from collections.abc import Callable
from functools import lru_cache

from rosters.files.cells import clean
from rosters.files.figures import MAX_CHAMPION, MAX_FIGURE, MAX_MINUTES, NUMBERS, Figures
from rosters.files.people.league import read_roles
from rosters.files.problems import RowError, quoted
from rosters.files.ratings import UNRATED

HEADINGS = (*Figures._fields, "minutes")
WHOLE = re.compile(r"(\d{1,9}|\d{1,3}(?:[,.' \xa0\u202f]\d{3}){1,2})(?:[.,]0{1,2})?")
LENGTH = re.compile(r"(\d{1,4}(?:[.,]\d{1,20})?)(?::([0-5]\d))?")


def read_figures(cell: Callable[[str], str]) -> Figures | None:
    figures = Figures(
        _role(cell("role")), clean(cell("champion")[:MAX_CHAMPION]), *(_whole(cell(name), name) for name in NUMBERS)
    )
    return None if figures == Figures() else figures


def read_minutes(text: str) -> float | None:
    if text.casefold() in UNRATED:
        return None
    found = LENGTH.fullmatch(text)
    if not found or (minutes := float(found[1].replace(",", ".")) + int(found[2] or 0) / 60) > MAX_MINUTES:
        raise RowError(f"{quoted(text)} is not a game’s length. Write its minutes like 32.5 or 32:30.")
    return minutes or None


@lru_cache(maxsize=64)
def _role(text: str) -> str:
    """Another game's position, such as keeper, is no error."""
    roles = read_roles(text)
    return roles[0] if len(roles) == 1 else ""


def _whole(text: str, name: str) -> int | None:
    if text.casefold() in UNRATED:
        return None
    found = WHOLE.fullmatch(text)
    if not found or (number := int("".join(filter(str.isdecimal, found[1])))) > MAX_FIGURE:
        raise RowError(f"{quoted(text)} cannot be a player’s {name}. Write a whole number up to {MAX_FIGURE:,}.")
    return number
