"""Ratings, counts and lists as people read them. Needs no Django settings."""

from collections.abc import Iterable, Sequence
from math import floor, log10

MAX_DECIMALS = 12
MAX_LISTED = 8


def amount(number: float) -> str:
    """One or two decimals, and more only where a small number would look like zero."""
    decimals = min(1 - floor(log10(number)), MAX_DECIMALS) if 0 < number < 0.1 else 2
    text = f"{number:.{decimals}f}".rstrip("0")
    return f"{text}0" if text.endswith(".") else text


def rating_text(rating: float | None, unrated: str = "–") -> str:
    return unrated if rating is None else amount(rating).removesuffix(".0")


def counted(count: int, noun: str, plural: str = "") -> str:
    """1 game; 1,200 games."""
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def listed(words: Iterable[object]) -> str:
    """Ann; Ann and Bo; Ann, Bo and Cy."""
    texts = [str(word) for word in words]
    return f"{', '.join(texts[:-1])} and {texts[-1]}" if len(texts) > 1 else "".join(texts)


def listed_briefly(words: Sequence[str]) -> str:
    """A long list ends "and 12 more"."""
    shown = MAX_LISTED - 1
    return listed([*words[:shown], f"{len(words) - shown:,} more"] if len(words) > MAX_LISTED else words)
