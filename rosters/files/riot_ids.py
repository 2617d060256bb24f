"""Riot IDs in a line of text: a list of them, the game's lobby chat in any language, or an op.gg link."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self
from urllib.parse import unquote_plus

from rosters.files import words

# Riot states a minimum of three for both, but gives out shorter ones itself.
MAX_NAME_LENGTH, MAX_TAG_LENGTH = 16, 5
MAX_PIECE_LENGTH = 300

DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
NOT_IN_AN_ID = re.compile(r"[#/\\\x00-\x1f\x7f\ud800-\udfff]")
MULTI_SEARCH = re.compile(r"[?&]summoners=([^&]*)")
PROFILE = re.compile(r"op\.gg/(?:[\w-]{2,5}/){0,2}summoners/\w{2,5}/([^/?#]{1,200})-([^/?#\s>,-]{1,60})")
SEPARATOR = re.compile("[,;\t\u3001\uff0c]")
SPEECH_MARKS = (":", "\uff1a")
# What lists and chats put around an ID: a time, a label, a bullet, a number, an @, quotes or brackets.
TIME = r"\[?\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?\]? "
BEFORE_A_NAME = re.compile(rf'\A(?:{TIME}|[-*•] |\d{{1,3}}(?:[.)/]| -) )?(?:.*[:@(<"“`{words.EMOJI}])?')
AFTER_A_TAG = ')>"”`.'
# The game wraps name and tag in invisible marks, which show exactly where they start and end.
MARKED_ID = re.compile("\u2066([^\u2066\u2069#]{1,32})\u2069? ?#\u2066?([^\u2066\u2069#]{1,8})\u2069")
# Without the marks, a tag ends where the game's own words start, or else at a space, a colon or a change of script.
JOINED, LEFT = (
    re.compile(rf"(?:(?<!\w)|(?=[{words.UNSPACED}\u0e00-\u0e7f]))(?:{words.alternatives(key)})", re.IGNORECASE)
    for key in ("joined", "left")
)
AFTER_NAME = re.compile(words.alternatives("after_name"))
TAG = re.compile(rf"[0-9A-Za-z]{{2,5}}(?=[{words.UNSPACED}])|.{{2,5}}?(?=[\s:\uff1a]|{AFTER_NAME.pattern})")
SYMBOL = re.compile(f"[(){words.EMOJI}]")
WORD_FOR_PLAYER = re.compile(rf"\A(?:{words.alternatives('before_name')}) ")
LOBBY = re.compile(words.alternatives("lobby"), re.IGNORECASE)


class RiotId(NamedTuple):
    name: str
    tag: str

    def __str__(self) -> str:
        return f"{self.name}#{self.tag}"

    @classmethod
    def split(cls, text: str) -> Self:
        """Inner spaces and letters stay as typed, since Riot tells them apart."""
        name, _, tag = DIRECTION_MARKS.sub("", text).partition("#")
        return cls(name.strip(), tag.strip())

    @property
    def key(self) -> str:
        """The same in any case."""
        return str(self).casefold()

    @property
    def is_valid(self) -> bool:
        fits = 0 < len(self.name) <= MAX_NAME_LENGTH and 0 < len(self.tag) <= MAX_TAG_LENGTH
        return fits and not NOT_IN_AN_ID.search(self.name + self.tag)


class Mention(NamedTuple):
    """Somebody in a line, and the `words` that follow. The tag is empty where the game shows none."""

    riot_id: RiotId
    words: str = ""

    @property
    def is_speech(self) -> bool:
        return self.words.startswith(SPEECH_MARKS)

    @property
    def is_joining(self) -> bool:
        return not self.is_speech and JOINED.search(self.words) is not None

    @property
    def is_leaving(self) -> bool:
        return not self.is_speech and LEFT.search(self.words) is not None


def linked_ids(line: str) -> str | None:
    """The IDs in an op.gg link, as a list with commas."""
    if search := MULTI_SEARCH.search(line):
        return unquote_plus(search[1]) or None
    return ",".join(unquote_plus(f"{name}#{tag}") for name, tag in PROFILE.findall(line)) or None


def scan_line(line: str) -> Iterator[tuple[str, Mention | None]]:
    """The pieces between a line's separators, each with whom it names. What somebody said is not looked into."""
    for piece in filter(None, map(str.strip, SEPARATOR.split(linked_ids(line) or line))):
        start = piece[:MAX_PIECE_LENGTH]
        mention = _with_tag(start) if "#" in start else _without_tag(DIRECTION_MARKS.sub("", start))
        yield DIRECTION_MARKS.sub("", piece), mention
        if mention and mention.is_speech:
            return


def _with_tag(piece: str) -> Mention | None:
    if marked := MARKED_ID.search(piece):
        rest = DIRECTION_MARKS.sub("", piece[marked.end() :])
        mention = Mention(RiotId(marked[1].strip(), marked[2].strip()), rest.strip())
    else:
        mention = _unmarked(DIRECTION_MARKS.sub("", piece))
    # A second ID with no separator before it must not be dropped in silence.
    hides_another = "#" in mention.words and not mention.is_speech
    return mention if mention.riot_id.is_valid and not hides_another else None


def _unmarked(piece: str) -> Mention:
    before, _, after = piece.partition("#")
    name, rest = BEFORE_A_NAME.sub("", before, count=1).strip(), after.rstrip(AFTER_A_TAG).strip()
    end = _end_of_tag(rest)
    tag, said = rest[:end].strip().rstrip(AFTER_A_TAG), rest[end:].strip()
    is_notice = said and not said.startswith(SPEECH_MARKS)
    return Mention(RiotId(WORD_FOR_PLAYER.sub("", name) if is_notice else name, tag), said)


def _end_of_tag(rest: str) -> int:
    if (symbol := SYMBOL.search(rest, 1, MAX_TAG_LENGTH + 2)) is not None:
        return symbol.start()
    has_colon = any(mark in rest for mark in SPEECH_MARKS)
    if len(rest) <= MAX_TAG_LENGTH and not has_colon:
        return len(rest)
    notice = None if has_colon else _start_of_notice(rest)
    if notice and notice <= MAX_TAG_LENGTH + 1:
        return notice
    return tag.end() if (tag := TAG.match(rest)) else len(rest)


def _start_of_notice(text: str) -> int | None:
    starts = [found.start() for pattern in (JOINED, LEFT) if (found := pattern.search(text, 1))]
    if not starts:
        return None
    particles = [found.start() for found in AFTER_NAME.finditer(text, 1, min(starts) + 1)]
    return particles[-1] if particles else min(starts)


def _without_tag(piece: str) -> Mention | None:
    """As in "Ann joined the lobby"."""
    piece = re.sub(rf"\A{TIME}", "", piece)
    start = _start_of_notice(piece) if LOBBY.search(piece) else None
    if not start or not LOBBY.search(piece, start):
        return None
    name = WORD_FOR_PLAYER.sub("", piece[:start].strip())
    is_name = 0 < len(name) <= MAX_NAME_LENGTH and not any(mark in name for mark in SPEECH_MARKS)
    return Mention(RiotId(name, ""), piece[start:]) if is_name else None
