"""Reads Riot IDs as people paste them: lists, lobby chat in any language, and op.gg multi-search links."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar
from urllib.parse import unquote_plus

from django.core.exceptions import ValidationError

MAX_TEXT_LENGTH = 100_000
NAME_LENGTHS, TAG_LENGTHS = range(3, 17), range(3, 6)

DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
NOT_IN_AN_ID = re.compile(r"[#/\\\x00-\x1f\x7f\ud800-\udfff]")
MULTI_SEARCH = re.compile(r"[?&]summoners=([^&\s]*)")
SEPARATOR = re.compile("[,;\t\u3001\uff0c]")
TIMESTAMP = re.compile(r"\A\[?\d\d?:\d\d(?::\d\d)?\]? ")
# The game wraps name and tag in invisible marks, which show exactly where they start and end.
MARKED_ID = re.compile("\u2066([^\u2066\u2069#]{1,32})\u2069? ?#\u2066?([^\u2066\u2069#]{1,8})\u2069")
# Without the marks, a tag ends at a space, a colon, or the particle that Japanese and Korean attach to it.
TAG_THEN_WORDS = re.compile(r"(.{3,5}?)((?:[\s:\uff1a]|が|님).*)")
# Polish, Czech and Greek put a word for "player" before the name.
WORD_FIRST_LANGUAGE = re.compile(r"dołącz|opuś|opuszcz|připoj|vstoupil|opustil|opoušt|[\u03b1-\u03c9]{3}")
FIRST_WORD = re.compile(r"\A(?:\S παίκτης|\S+) ")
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
        return self.words.startswith((":", "\uff1a"))

    @property
    def is_leaving(self) -> bool:
        return not self.is_speech and LEAVING.search(self.words.lower()) is not None


Known = TypeVar("Known", RiotId, str)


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


def find_known(text: str, known_ids: Iterable[Known]) -> list[Known]:
    """Those of the known IDs who are in the lobby at the end of the text, in order of arrival."""
    known = {str(riot_id).casefold(): riot_id for riot_id in known_ids}
    present: dict[str, Known] = {}
    for _, mention in scan(text):
        if mention and (key := mention.riot_id.key) in known:
            if mention.is_leaving:
                present.pop(key, None)
            else:
                present[key] = known[key]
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
    name, _, rest = (part.strip() for part in TIMESTAMP.sub("", piece).partition("#"))
    split = TAG_THEN_WORDS.fullmatch(rest) if len(rest) > max(TAG_LENGTHS) or ":" in rest else None
    if split is None:
        return Mention(RiotId(name, rest))
    mention = Mention(RiotId(name, split[1].strip()), split[2].strip())
    if not mention.is_speech and WORD_FIRST_LANGUAGE.search(mention.words):
        return mention._replace(riot_id=RiotId(FIRST_WORD.sub("", name), mention.riot_id.tag))
    return mention
