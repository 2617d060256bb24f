"""Reads Riot IDs as people paste them: lists, lobby chat in any language, and op.gg multi-search links."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus

from django.core.exceptions import ValidationError

MAX_TEXT_LENGTH = 100_000
NAME_LENGTHS, TAG_LENGTHS = range(3, 17), range(3, 6)

DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
NOT_IN_AN_ID = re.compile(r"[#/\\\x00-\x1f\x7f\ud800-\udfff]")
MULTI_SEARCH = re.compile(r"[?&]summoners=([^&]*)")
SEPARATOR = re.compile("[,;\t\u3001\uff0c]")
SPEECH_MARKS = (":", "\uff1a")
# What lists and chats put around an ID: a time, a label, a bullet, a number, an @, quotes or brackets.
BEFORE_A_NAME = re.compile(r'\A(?:\[?\d\d?:\d\d(?::\d\d)?\]? |[-*•] |\d{1,3}[.)] )?(?:.*[:@(<"“`])?')
AFTER_A_TAG = ')>"”`.'
# The game wraps name and tag in invisible marks, which show exactly where they start and end.
MARKED_ID = re.compile("\u2066([^\u2066\u2069#]{1,32})\u2069? ?#\u2066?([^\u2066\u2069#]{1,8})\u2069")
# Without the marks, a tag ends at a space, a colon, or the particle that Japanese and Korean attach to it.
TAG_THEN_WORDS = re.compile(r"(.{3,5}?)((?:[\s:\uff1a]|が|님).*)")
# Some Polish, Czech and Greek lines have a word for "player" before the name.
WORD_FOR_PLAYER = re.compile(r"\A(?:Użytkownik|Gracz|Hráč|\S παίκτης) ")
LEAVING = re.compile(
    r"\bleft\b|quitté|verlassen|abandon|salido|salió|\bsaiu\b|deixou|lasciato|uscit|opuś|opuszcz|opustil|opoušt"
    r"|ayrıl|покин|вышел|έφυγε|αποχώρησε|părăsit|elhagy|kilép|rời|ออกจาก|나갔|나가셨|떠났|퇴장|退出|退室|离开|離開"  # noqa: RUF001
)


class RiotId(NamedTuple):
    name: str
    tag: str

    def __str__(self) -> str:
        return f"{self.name}#{self.tag}"

    @property
    def key(self) -> str:
        """The same in any case."""
        return str(self).casefold()

    @property
    def is_valid(self) -> bool:
        fits = len(self.name) in NAME_LENGTHS and len(self.tag) in TAG_LENGTHS
        return fits and not NOT_IN_AN_ID.search(self.name + self.tag)


class Reading(NamedTuple):
    ids: list[RiotId]
    unread: list[str]


class Mention(NamedTuple):
    riot_id: RiotId
    words: str = ""  # what follows it on the line

    @property
    def is_speech(self) -> bool:
        return self.words.startswith(SPEECH_MARKS)

    @property
    def is_leaving(self) -> bool:
        return not self.is_speech and LEAVING.search(self.words.lower()) is not None


def parse_riot_id(text: str) -> RiotId:
    """Exactly one ID. Its inner spaces and letters stay as typed, since Riot tells them apart."""
    name, _, tag = DIRECTION_MARKS.sub("", text).partition("#")
    riot_id = RiotId(name.strip(), tag.strip())
    if not riot_id.is_valid:
        raise ValidationError("A Riot ID looks like Name#TAG: a name of 3 to 16 characters and a tag of 3 to 5.")
    return riot_id


def read_riot_ids(text: str) -> Reading:
    """Each ID once, in order, and whatever could not be read."""
    ids: dict[str, RiotId] = {}
    unread = []
    for piece, mention in scan(text):
        if mention:
            ids.setdefault(mention.riot_id.key, mention.riot_id)
        else:
            unread.append(piece)
    return Reading(list(ids.values()), unread)


def still_in_lobby(text: str) -> list[RiotId]:
    """Those who are there at the end of the text, in order of arrival."""
    present: dict[str, RiotId] = {}
    for _, mention in scan(text):
        if mention and mention.is_leaving:
            present.pop(mention.riot_id.key, None)
        elif mention:
            present.setdefault(mention.riot_id.key, mention.riot_id)
    return list(present.values())


def scan(text: str) -> Iterator[tuple[str, Mention | None]]:
    if len(text) > MAX_TEXT_LENGTH:
        raise ValidationError(f"That is too much text: paste {MAX_TEXT_LENGTH:,} characters at most.")
    for line in text.splitlines():
        if link := MULTI_SEARCH.search(line):
            line = unquote_plus(link[1]) or line
        for piece in filter(None, map(str.strip, SEPARATOR.split(line))):
            mention = read_mention(piece)
            yield DIRECTION_MARKS.sub("", piece), mention
            if mention and mention.is_speech:
                break  # the rest of the line is what they said


def read_mention(piece: str) -> Mention | None:
    if marked := MARKED_ID.search(piece):
        words = DIRECTION_MARKS.sub("", piece[marked.end() :])
        mention = Mention(RiotId(marked[1].strip(), marked[2].strip()), words.strip())
    else:
        mention = read_unmarked(DIRECTION_MARKS.sub("", piece))
    # A second ID with no separator before it must not be dropped in silence.
    hides_another = "#" in mention.words and not mention.is_speech
    return mention if mention.riot_id.is_valid and not hides_another else None


def read_unmarked(piece: str) -> Mention:
    before, _, after = piece.partition("#")
    name, rest = BEFORE_A_NAME.sub("", before, count=1).strip(), after.rstrip(AFTER_A_TAG).strip()
    split = TAG_THEN_WORDS.fullmatch(rest) if len(rest) > max(TAG_LENGTHS) or ":" in rest else None
    if split is None:
        return Mention(RiotId(name, rest))
    tag, words = split[1].rstrip(AFTER_A_TAG).strip(), split[2].strip()
    return Mention(RiotId(name if words.startswith(SPEECH_MARKS) else WORD_FOR_PLAYER.sub("", name), tag), words)
