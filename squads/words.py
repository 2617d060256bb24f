from collections.abc import Iterable


def listed(words: Iterable[object]) -> str:
    """Ann; Ann and Bo; Ann, Bo and Cy."""
    *others, last = map(str, words)
    return f"{', '.join(others)} and {last}" if others else last
