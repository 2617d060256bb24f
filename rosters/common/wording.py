"""Ratings and gaps as people read them. Needs no Django settings."""

from collections.abc import Iterable
from math import floor, log10

MAX_DECIMALS = 12


def amount(number: float) -> str:
    """One or two decimals, and more only where a small number would look like zero."""
    decimals = min(1 - floor(log10(number)), MAX_DECIMALS) if 0 < number < 0.1 else 2
    text = f"{number:.{decimals}f}".rstrip("0")
    return f"{text}0" if text.endswith(".") else text


def rating_text(rating: float | None, unrated: str = "–") -> str:
    return unrated if rating is None else amount(rating).removesuffix(".0")


def listed(words: Iterable[object]) -> str:
    """Ann; Ann and Bo; Ann, Bo and Cy."""
    *others, last = map(str, words)
    return f"{', '.join(others)} and {last}" if others else last
