"""Discord's markdown, and the size of its messages."""

import re
from collections.abc import Iterable, Iterator

from squads.sheets.chat import MAX_CHAT_LENGTH, WORD_JOINER

MARKUP = re.compile(
    r"""
    [\\*_~`|<>\[\]]       # styles, quotes, mentions and masked links
    | ^[#+-]              # headings and lists
    | (?<=[0-9])\.(?=\ )  # numbered lists
    | [:.](?=\S)          # emoji codes, addresses and invitations
    """,
    re.VERBOSE,
)


def plain(text: str) -> str:
    """Text that Discord shows as it is, on one line."""
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split())).replace("@", f"@{WORD_JOINER}")


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def packed(pieces: Iterable[str]) -> Iterator[str]:
    """As few messages as hold the pieces. None is cut, so no name or escape is split."""
    message, room = "", MAX_CHAT_LENGTH
    for piece in pieces:
        if length(piece) > room:
            yield message.strip()
            message, room = "", MAX_CHAT_LENGTH
        message += piece
        room -= length(piece)
    if message.strip():
        yield message.strip()
