"""One typed person: a name, and whatever follows it, as in "Kemal (GK, 7.4) ✅"."""

import re
from dataclasses import dataclass, field

from rosters.files import words
from rosters.files.person import Status
from rosters.files.ratings import STAR, STARS, is_rating
from rosters.files.words import EMOJI

MAX_PEELED_LENGTH = 200
MAX_DETAILS = 8
# Meant as a rating, rightly or wrongly, and so never part of a name. "Nan" and "Na" are names; "NaN" is not.
RATING_ATTEMPT = re.compile(
    rf"[-−+]?[.,]?\d|{STAR}|(?:NaN|nan|NAN|N/A|n/a|[-–—?]|#[A-Z/0]+[!?]|#N/A|[A-F][\d+-])$"
    r"|(?i:[-+]?(?:inf|infinity|∞)|zero|one|two|three|four|five|six|seven|eight|nine|ten|none|null|unrated)$"
)
LEADING_EMOJI = re.compile(f"[{EMOJI}][{EMOJI} ]*")
EMPHASIS = re.compile(r"(\*{1,2}|_{1,2}|~{1,2})([^*_~]+)\1(?!\w)")
TRAILING_TAGS = re.compile(r" #(?=[^\W\d])")
JOINERS = " -–—:=|,/\uff1a"
# The last thing on a line, which is looked for only in the line's last characters.
LAST_DETAIL = re.compile(
    rf"""(?: [(\[\uff08] (?![^()]*\d:\d) (?P<bracket>[^()\[\]]+) [)\]\uff09]
           | (?<![\d+]) \+\ ?(?P<guests>[1-9]) (?:\ (?:guests?|\((?P<guest>[^\W\d][^()]*)\)))?
           | (?P<scaled> (?<![\d.,/]) \d+(?:[.,]\d+)?\ ?(?:/\ ?(?:5|10|20|100)|%|{STAR}) | {STAR}\ ?\d+(?:[.,]\d+)? )
           | (?P<stars> (?:{STAR}\ ?)+½?☆* | (?<=\ )\*+ )
           | (?P<remark> <[^<>]*@[^<>]*> | \([^()]*\d:\d\d[^()]*\) | (?:R?\$|[£€])\ ?\d[\d.,]* | \d[\d.,]*\ ?€ )
           | (?: (?<=[ :=|–—{words.UNSPACED}]) | (?<=[^\W\d]-) ) (?P<number> \d+(?:[.,]\d+)? ) \.?
           | (?P<mark> (?!{STAR}) [{EMOJI}] \ufe0f? )
         )$""",
    re.VERBOSE,
)
LONGEST_DETAIL = 40
BEFORE_LAST_WORDS = re.compile(r"(?: [-–—] ?|[:\uff1a] ?|(?<=\d) )(?=[^\W\d][^\d:()]{0,24}$)")
NO_NUMBER = re.compile(r"(?: [-–—]|:) (\?|[Nn]/[Aa]|[A-F][+-])$")  # It stands where a rating would.
INSIDE_BRACKETS = re.compile(r"[;|]|,(?!\d)|(?<!\d)[,/]| - | (?=[\d#])|(?<=\d) ")
BETWEEN_PHRASES = re.compile(r"[,!]|sorry", re.IGNORECASE)
ANSWERS = {"yes": Status.PLAYING, "no": Status.OUT} | {status.value: status for status in Status}


@dataclass(slots=True)
class Typed:
    """`numbered_name` is the name if its number turns out to be no rating, as in "Player 2"."""

    name: str
    rating: str = ""
    numbered_name: str = ""
    tags: list[str] = field(default_factory=list)
    status: Status | None = None
    guests: int = 0
    guest_name: str = ""
    remarks: list[str] = field(default_factory=list)


def status_of(text: str) -> Status | None:
    """What an answer such as "Going", "No, sorry" or a tick says."""
    for part in BETWEEN_PHRASES.split(text[: words.LONGEST_PHRASE], maxsplit=3):
        kind = words.which(part, "out", "reserve", "playing", "yes", "no") or words.MARKS.get(part[:1], "")
        if kind in ANSWERS:
            return ANSWERS[kind]
    return None


def read_typed(text: str) -> Typed:
    """Take details off the end for as long as they are understood. What is left is the name."""
    typed = Typed(text)
    if len(text) > MAX_PEELED_LENGTH or (text.istitle() and text.replace(" ", "").isalpha()):
        return typed
    if marks := LEADING_EMOJI.match(text):
        text = text[marks.end() :] or text
        text = f"{text} {marks[0]}" if STARS.fullmatch(marks[0].strip()) and marks[0] != text else text
        for mark in marks[0]:
            _take_mark(typed, mark)
    if emphasised := EMPHASIS.match(text):
        text = emphasised[2] + text[emphasised.end() :]
        typed.status = Status.OUT if "~" in emphasised[1] else typed.status
    text, *tags = TRAILING_TAGS.split(text.removeprefix("@") or text)
    for _ in range(MAX_DETAILS):
        rest = _peel(typed, text)
        if rest is None:
            break
        text = rest
    typed.name = text.strip()
    typed.tags += tags
    return typed


def _peel(typed: Typed, text: str) -> str | None:
    """The text less its last detail, which goes into `typed`. None if it has none."""
    ends_in_a_word = text[-1:].isalpha() and "+" not in text
    found = None if ends_in_a_word else LAST_DETAIL.search(text, max(1, len(text) - LONGEST_DETAIL))
    if found is None:
        return _peel_words(typed, text)
    rest = text[: found.start()].rstrip(JOINERS)
    if not any(map(str.isalpha, rest)):
        return None
    if found["mark"]:
        _take_mark(typed, found["mark"][0])
    elif found["guests"]:
        typed.guests, typed.guest_name = int(found["guests"]), found["guest"] or ""
    elif found["remark"]:
        typed.remarks.append(found["remark"])
    elif found["bracket"] and _kind(found["bracket"]) != "rating":
        return rest if take_details(typed, INSIDE_BRACKETS.split(found["bracket"])) else None
    elif typed.rating:
        return None
    else:
        typed.rating = (found["bracket"] or found["number"] or found[0]).strip()
        typed.numbered_name = text if typed.rating[-1].isdecimal() and "/" not in typed.rating else ""
    return rest


def _peel_words(typed: Typed, text: str) -> str | None:
    """A word is a detail after a dash or a number, or in another case than the name: Tom Keeper keeps his."""
    if not typed.rating and (found := NO_NUMBER.search(text, 1)):
        typed.rating = found[1]
        return text[: found.start()]
    if found := BEFORE_LAST_WORDS.search(text, 1):
        rest, last = text[: found.start()], text[found.end() :]
        if take_details(typed, last.split("/")):
            return rest
        if rest[-1].isdecimal() and " " not in last and (last.islower() or last.isupper()) and not typed.rating:
            typed.tags.insert(0, last)
            return rest
        if " " in last and last.islower() and "-" in found[0] and not rest.islower():
            typed.remarks.append(last)
            return rest
    rest, _, last = text.rpartition(" ")
    is_code = last.isupper() and not rest.isupper() and (len(last) > 2 or last == "GK")
    stands_out = is_code or (last.islower() and rest.istitle())
    return rest if rest and stands_out and take_details(typed, [last]) else None


def take_details(typed: Typed, parts: list[str]) -> bool:
    """Take all the parts, or none if one is not understood."""
    parts = [part.strip() for part in parts if part.strip()]
    kinds = [_kind(part) for part in parts]
    # Beside a rating, as in "(lefty, 7)", any word is a tag.
    if not parts or not (all(kinds) or (kinds.count("rating") == 1 and len(parts) == 2 and "guest" not in parts)):
        return False
    for part, kind in zip(parts, kinds, strict=True):
        if kind == "rating" and not typed.rating:
            typed.rating = part
        elif kind == "guests":
            typed.guests = int(part[-1])
        elif kind in ANSWERS:
            typed.status = ANSWERS[kind]
        elif kind in ("remark", "rating"):
            typed.remarks.append(part)
        else:
            typed.tags.append(part)
    return True


def _kind(part: str) -> str | None:
    if re.fullmatch(r"\+ ?[1-9]", part):
        return "guests"
    if is_rating(part):
        return "rating"
    if part.startswith("#"):
        return "positions"
    # One letter may be an initial, and "Sim" or "Ben" a name.
    answers = ("yes", "no") if part.islower() or part.lower() in ("yes", "no") else ()
    return words.which(part, "positions", "out", "reserve", "playing", "remark", *answers) if len(part) > 1 else None


def _take_mark(typed: Typed, mark: str) -> None:
    kind = words.MARKS.get(mark)
    if kind == "keeper":
        typed.tags.append("keeper")
    elif kind in ("out", "reserve"):
        typed.status = Status(kind)
