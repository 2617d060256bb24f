"""Messages copied from a chat: their times and senders come off, and of a list sent again only the last is kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rosters.files import words
from rosters.files.cells import DATE, LIST_MARKER, clean
from rosters.files.grid import Row
from rosters.files.person import Status

CLOCK = r"(?:[^\W\d]{2} ?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[APap]\.? ?[Mm]\.?)?"
DAY = rf"(?:{DATE}\.?|\d\d?[/.]\d\d?\.?)"
MOMENT = rf"(?:{DAY},? (?:\w{{1,3}} )?{CLOCK}|{CLOCK},? {DAY})"
SENDER = r"(?P<sender>[^:\[\]]{1,60}?)"
STAMPS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:\[{MOMENT}\]|{MOMENT} -|\[(?=\d\d?:){CLOCK}\]) (?:{SENDER}:(?: |$)|(?P<notice>))",  # WhatsApp
        rf"{SENDER}, \[[^\]]{{0,24}}\d:\d\d[^\]]{{0,12}}\]:?$",  # Telegram
        rf"{SENDER} — (?:{MOMENT}|(?:\w{{1,12}} ){{0,3}}\d\d?:\d\d(?: [AP]M)?)$",  # Discord
        rf"\[{SENDER}\] \[{CLOCK}\] ",  # KakaoTalk
    )
]
MAX_LINES_OF_AN_ANSWER = 3
HAS_A_TIME = re.compile(r"\d[:.]\d\d")


@dataclass(slots=True)
class Line:
    """`raw` is as it was written, and `text` is clean, with no time, sender or list marker."""

    number: int
    raw: str
    text: str
    marker: str = ""
    sender: str = ""
    message: int = 0  # the line on which its message starts, in a chat
    reason: str | None = None  # why it is left out
    status: Status = Status.PLAYING
    label: str = ""  # the "Out" of "Out: Ann, Bo"
    position: str = ""  # that of the heading above it
    is_reply: bool = False


def read_lines(rows: Sequence[Row]) -> list[Line]:
    lines = list(_unstamped(rows))
    for line in lines:
        if marker := LIST_MARKER.match(line.text):
            line.marker, line.text = marker[0], line.text[marker.end() :].lstrip()
    messages = [list(group) for message, group in groupby(lines, lambda line: line.message) if message]
    _drop_earlier_copies(messages)
    _disown_lists(messages)
    return lines


def _unstamped(rows: Sequence[Row]) -> Iterator[Line]:
    sender, message = "", 0
    for row in rows:
        for number, raw in enumerate(row.text.split("\n"), row.line):
            text = "\t".join(cell and clean(cell) for cell in raw.split("\t")).strip()
            stamp = next(filter(None, (each.match(text) for each in STAMPS)), None) if HAS_A_TIME.search(text) else None
            if stamp:
                sender, message = (stamp["sender"] or "").strip("~ "), number
                if stamp.end() == len(text):
                    yield Line(number, raw, text, message=message, reason="a message’s time and sender")
                    continue
                text = text[stamp.end() :]
            if text:
                yield Line(number, raw, text, sender=sender, message=message)


def _drop_earlier_copies(messages: Sequence[Sequence[Line]]) -> None:
    """People sign up by sending the whole list again with their own name added."""
    latest: set[str] = set()
    for message in reversed(messages):
        names = {words.fold(line.text) for line in message if line.marker and line.text}
        if names and 2 * len(names & latest) >= len(names):
            for line in message:
                line.reason = line.reason or "part of an earlier copy of the list"
        else:
            latest |= names


def _disown_lists(messages: Sequence[Sequence[Line]]) -> None:
    """Above the names of a list, "Subs" or "Out" is a heading, and no answer of whoever sent it."""
    for message in messages:
        said = [line for line in message if line.sender]
        if len(said) > MAX_LINES_OF_AN_ANSWER or any(line.marker for line in said):
            for line in said[:-1]:
                line.sender = ""
