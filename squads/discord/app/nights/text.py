"""Fitting a night's lists of names into one message."""

from collections.abc import Iterable
from datetime import datetime

from squads.discord.markup import bold, length, plain
from squads.sheets.chat import MAX_CHAT_LENGTH


class Listing:
    """A line that can be shortened. One without items is left out."""

    def __init__(self, label: str, items: Iterable[str]) -> None:
        self.label, self.items = bold(label), [plain(item) for item in items]

    def cut_to(self, most: int) -> str:
        more = len(self.items) - most
        return f"{self.label}: {', '.join(self.items if more <= 0 else [*self.items[:most], f'+{more} more'])}"


Line = str | Listing  # A string is Discord's markdown already.


def fitted(lines: Iterable[Line]) -> str:
    """The longest lists give way first."""
    lines = [line for line in lines if isinstance(line, str) or line.items]
    longest = max((len(line.items) for line in lines if isinstance(line, Listing)), default=0)
    for most in range(longest, -1, -1):
        text = "\n".join(line if isinstance(line, str) else line.cut_to(most) for line in lines).strip()
        if length(text) <= MAX_CHAT_LENGTH:
            break
    return text


def local_time(moment: datetime, style: str = "F") -> str:
    """Discord shows it in each reader's own zone and language."""
    return f"<t:{moment.timestamp():.0f}:{style}>"
