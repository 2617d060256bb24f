"""Which lines of a typed list stand for people, and under which heading."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from rosters.files import words
from rosters.files.cells import COMMENT, DATE
from rosters.files.grid import SEPARATORS
from rosters.files.people.chat import Line
from rosters.files.people.draft import Draft
from rosters.files.people.typed import ANSWERS, read_typed, status_of
from rosters.files.person import Status
from rosters.files.problems import quoted
from rosters.files.ratings import is_rating
from rosters.files.riot_ids import linked_ids

MAX_TITLES_ABOVE_ONE_WORD = 2
MAX_PARTS_OF_A_PLACE = 3  # "Tonight: Goals, Wimbledon" names nobody.
BARE_NUMBER = re.compile(r"(\d{1,4})[ -]?(?=[^\W\d])")
RULED_LINE = re.compile(r"[-–—_=*~.…\u2500-\u257f\u2796 ]{3,}")
ENDS_IN_A_COLON = re.compile(r"[:\uff1a][^\w]{0,5}$")
LABELLED = re.compile(r"([^:\uff1a,]{1,40}?) ?(?:[:\uff1a](?!//)(?<!\d:)|: | - ) ?(.+)")
COUNT = re.compile(r"[(\[\uff08].*|\d+")
ASIDE = re.compile(r"\([^()]*\)")
LATER_NUMBER = re.compile(rf"[{SEPARATORS}] ?\"?[-+]?[.,]?\d[\d.]*\"? ?(?:$|[{SEPARATORS}#/%])")
DETAIL = re.compile(
    rf"""[$£€₺₩¥]\ ?\d | \d\ ?(?:[$£€₺円元원]|(?:zł|tl|eur|euros?|reais|kr|chf)\b)
       | \b\d\d?(?::\d\d|\ ?[ap]m\b|h(?:\d\d|s|rs)?\b|\ ?(?:uhr|uur)\b) | \d[時시点] | \d[月월]\ ?\d
       | \b{DATE} | https?:// | www\. | \b\d\d?\ ?(?:v|vs|x|-a-side)(?:\ ?\d\d?)?\b""",
    re.VERBOSE | re.IGNORECASE,
)
SHORT_DATE = re.compile(r"\b\d\d?(?:/\d|\.\d\d?\.|st\b|nd\b|rd\b|th\b)")
MARK = re.compile(f"[{words.EMOJI}]")
DIGIT = re.compile(r"\d")
SEPARATOR = re.compile(f"[{SEPARATORS}]")
FIRST_PLACE = re.compile(r"\(?0*1(?!\d)")
RESERVE_MARKER = re.compile(r"(?:R|Res|Sub) ?\d\d?(?:[.):]| -) ?(?=[^\W\d])")


def sort_lines(lines: Sequence[Line], draft: Draft) -> list[Line]:
    """The lines that name people, each with its status. The others are left out, each for its reason."""
    lines = [line for line in lines if not RULED_LINE.fullmatch(line.marker + line.text)]
    _mark_bare_numbers(lines)
    lines = [line for line in lines if line.text]  # A place that nobody has taken.
    for line in lines:
        if draft.lines.get(line.number) or draft.knows(line.text):
            line.reason = line.reason if line.message else None
        elif not line.reason:
            line.reason = _reason(line, draft)
    _follow_headings(lines, draft)
    _follow_positions(lines)
    _find_titles([line for line in lines if not line.is_reply], draft)
    _find_remarks([line for line in lines if not line.reason and not line.is_reply], draft)
    return [line for line in lines if not draft.leaves_out(line.number, _shown(line), line.reason)]


def _shown(line: Line) -> str:
    return f"{line.label}: {line.text}" if line.label else line.marker + line.text


def _mark_bare_numbers(lines: Sequence[Line]) -> None:
    """In "1 Ann" the number is a marker only where the list counts on from it: "50 Cent" is a name."""
    found = [(line, number) for line in lines if not line.marker and (number := BARE_NUMBER.match(line.text))]
    found = [(line, number) for line, number in found if not DETAIL.match(line.text)]
    numbers = [0, *(int(number[1]) for _, number in found)]
    has_others = any(line.marker[:1].isdecimal() for line in lines)
    counts_on = len(found) > 1 and numbers[2] == 2 and all(b in (1, a + 1) for a, b in pairwise(numbers))
    for line, number in found:
        if counts_on or (has_others and int(number[1]) <= len(lines) and not number[0].isdecimal()):
            line.marker, line.text = number[0], line.text[number.end() :]


def _reason(line: Line, draft: Draft) -> str | None:
    """What the line is, going by itself alone."""
    text = line.text[: words.LONGEST_PHRASE]
    if line.sender and not line.marker and not ENDS_IN_A_COLON.search(text) and _take_reply(line):
        return None
    if line.marker[:1].isdecimal() or text.startswith(('"', "'")) or linked_ids(line.text):
        return "an empty place" if line.marker and not any(map(str.isalnum, text)) else None
    if COMMENT.match(text):
        return "a heading" if _section(text) else "a comment"
    if words.which(COUNT.sub("", text), *Status) or words.which(text, "name", "person", "riot_ids") == "name":
        return "a heading"
    if " " in text and words.which(text, "not_a_pupil"):
        return "a gradebook’s own row"
    if ENDS_IN_A_COLON.search(text) and not (line.marker or MARK.search(text[-2:])):
        return "a heading"
    if labelled := LABELLED.fullmatch(line.text):
        return _read_label(line, labelled[1], labelled[2], draft)
    return "a detail" if _is_detail(text) else None


def _take_reply(line: Line) -> bool:
    """Somebody who answers "in" or "+1" signs themselves up."""
    text = line.text[: words.LONGEST_PHRASE]
    status = Status.PLAYING if text == "+1" else status_of(read_typed(text).name)
    if status:
        guests = "" if text == "+1" else "".join(re.findall(r" \+ ?[1-9]\b", text)[:1])
        line.text, line.status, line.is_reply = line.sender + guests, status, True
    return line.is_reply


def _read_label(line: Line, label: str, value: str, draft: Draft) -> str | None:
    """A line such as "Out: Ann", "Price: 5" or "Ann: 7"."""
    kind = words.which(label, "also_a_name", "day", "detail")
    is_list = SEPARATOR.search(value) and all(map(_is_name, SEPARATOR.split(value)[:3]))
    is_days_list = is_list and words.which(label, "day") and len(SEPARATOR.split(value)) > MAX_PARTS_OF_A_PLACE
    if not is_days_list and (kind == "detail" or (kind and read_typed(line.text).name != label)):
        return "a detail"
    has_colon = " - " not in line.text[: len(label) + 3]
    if words.which(COUNT.sub("", label), *Status, "positions", "person") or (
        has_colon and (is_list or _section(label))
    ):
        if is_rating(value) or not any(map(str.isalpha, value)) or words.which(value, "no") or value.lower() == "none":
            return None if words.which(label, "person") and is_rating(value) and label[-1].isdecimal() else "a detail"
        line.label, line.text = label, value
        return None
    if _is_detail(line.text[: words.LONGEST_PHRASE]):
        return "a detail"
    is_understood = read_typed(_first_cell(line)).name != _first_cell(line) or "#" in line.text or draft.knows(label)
    return None if is_understood or line.marker or not has_colon else "a detail"


def _is_detail(text: str) -> bool:
    if words.MARKS.get(text[0]) == "detail" or words.which(text, "thanks"):
        return True
    if not DIGIT.search(text):
        return "://" in text
    label = DIGIT.split(text, maxsplit=1)[0]
    if words.which(label, "also_a_name", "detail") == "detail" and label.endswith(" ") and "," not in label:
        return True
    bare = ASIDE.sub("", text)
    if "\t" in bare or LATER_NUMBER.search(bare):  # Beside a rating or in a column, a date is about the person.
        return bool(DETAIL.search(bare)) and not any(map(_is_name, SEPARATOR.split(bare)))
    is_dated = SHORT_DATE.search(bare) and (words.which_within(bare, "day") or not any(map(str.isalpha, bare)))
    return bool(DETAIL.search(bare) or (is_dated and not is_rating(bare)))


def _section(text: str) -> Status | None:
    bare = COUNT.sub("", text[: words.LONGEST_PHRASE])
    kind = words.which(bare, *ANSWERS) or words.which_starts(bare, "out") or words.which_within(bare, "reserve")
    return ANSWERS.get(kind or "") or (None if any(map(str.isalpha, bare)) else status_of(bare))


def _follow_headings(lines: Sequence[Line], draft: Draft) -> None:
    """A heading holds until the next one or the end of its message, and a label until the next empty line."""
    status, until_gap = Status.PLAYING, False
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if above and (line.message != above.message or (until_gap and (line.number > above.number + 1 or line.marker))):
            status, until_gap = Status.PLAYING, False
        is_free = not (
            line.marker or line.label or line.is_reply or line.number in draft.lines or draft.knows(line.text)
        )
        if is_free and above and below and _opens_a_list(above, line, below):
            line.reason = "a heading"
        if line.reason == "a heading":
            status, until_gap = _section(line.text) or Status.PLAYING, False
        elif line.label:
            status, until_gap = _section(line.label) or Status.PLAYING, True
        if marker := RESERVE_MARKER.match(line.text):
            line.marker, line.text, line.status, line.reason = (
                marker[0],
                line.text[marker.end() :],
                Status.RESERVE,
                None,
            )
        elif not line.is_reply:
            line.status = status


def _follow_positions(lines: Sequence[Line]) -> None:
    """A heading such as "Keepers:" holds for the lines that stand right under it."""
    for above, line in pairwise(lines):
        stands_above = above.reason == "a heading" or (FIRST_PLACE.match(line.marker) and not above.marker)
        is_heading = stands_above and words.which(COUNT.sub("", above.text), "positions")
        if line.number == above.number + 1 and not (line.reason or line.label):
            line.position = words.fold(COUNT.sub("", above.text)) if is_heading else above.position


def _opens_a_list(above: Line, line: Line, below: Line) -> bool:
    """A heading with no colon stands between two lists, of which the second may count from 1 again."""
    if not (below.marker and (above.marker or above.reason) and line.reason in (None, "a detail")):
        return False
    return bool(_section(line.text) or (above.marker and not line.reason and FIRST_PLACE.match(below.marker)))


def _find_titles(lines: Sequence[Line], draft: Draft) -> None:
    """The lines above a numbered list or a lone heading, or those at the top that are unlike all the rest."""
    listed = [line for line in lines if not line.reason]
    top = list(takewhile(lambda line: not (line.marker or line.label or _is_rated(line)), listed))
    rest = listed[len(top) :]
    lone = [line for line in lines[: MAX_TITLES_ABOVE_ONE_WORD + 1] if _is_lone_header(line, draft)]
    if lone and len(listed) > 1 and lone[0] is not listed[-1]:
        titles = [line for line in top if line.number < lone[0].number and line.status is Status.PLAYING]
        lone[0].reason = "a heading"
    elif rest and rest[0].marker and rest[0].status is Status.PLAYING and _outweighs(rest, top):
        titles = top
    else:
        titles = list(_unlike_the_rest(listed, len(top)))
        # What stands above the time and the price is the name of the event.
        if not titles and len(listed) > 2 and listed[0] is lines[0] and lines[1].reason == "a detail":
            titles = [line for line in top[:1] if " " in line.text]
    for line in titles:
        if not (draft.knows(line.text) or draft.knows(_first_cell(line))) and "#" not in line.text[1:].replace(
            " #", ""
        ):
            line.reason = "a title"


def _is_lone_header(line: Line, draft: Draft) -> bool:
    if line.marker or line.label or draft.knows(line.text) or _is_rated(line) or line.text.startswith(('"', "'")):
        return False
    text = ASIDE.sub("", line.text[: words.LONGEST_PHRASE])
    is_question = text.endswith("?") and words.which_within(text, "name")
    has_name = words.which_within(text, "name") and words.which_within(text, "person") and len(text.split()) == 2
    return bool(words.which(text, "name", "person", "riot_ids") or is_question or has_name or _is_first_name(text))


def _is_first_name(text: str) -> bool:
    return len(text) > 4 and words.which(text, "first_name") is not None


def _outweighs(rest: Sequence[Line], top: Sequence[Line]) -> bool:
    marked = sum(bool(line.marker) for line in rest)
    return marked > len(top) or (
        marked > 1 and bool(FIRST_PLACE.match(rest[0].marker)) and not all(map(_is_name, (line.text for line in top)))
    )


def _unlike_the_rest(lines: Sequence[Line], unrated: int) -> Sequence[Line]:
    if not unrated or len(lines) < 2:
        return []
    if 0 < (apart := _count_set_apart(lines)) <= unrated:
        top, rest = lines[:apart], lines[apart:]
        if all(map(_has_a_rating, rest)) and not any(map(_has_a_rating, top)):
            return top
        if any(map(_has_a_digit, top)) and not any(map(_has_a_digit, rest)):
            return top
    first = _first_cell(lines[0])
    is_title = words.which_within(first, "title") and not any(
        words.which_within(line.text, "title") for line in lines[1:50]
    )
    is_header = words.which_within(first, "name", "person") and words.which_within(first, "rating", "level")
    return lines[:1] if is_title or (is_header and not _has_a_digit(lines[0])) else []


def _find_remarks(lines: Sequence[Line], draft: Draft) -> None:
    """Sentences are left out. A line that is only unlike the others stays, with a note."""
    for line in takewhile(lambda line: _is_rated(line) and words.which(_first_cell(line), "summary"), reversed(lines)):
        line.reason = None if line.text.startswith("'") else "a summary"
    playing = [line for line in lines if line.status is Status.PLAYING]
    is_marked = 2 * sum(bool(line.marker) for line in playing) > len(playing)
    is_rated = 2 * sum(map(_is_rated, lines)) > len(lines)
    is_set_apart = _count_set_apart(lines) == 1
    for place, line in enumerate(lines):
        if line.marker or line.label or _is_rated(line) or line.text.startswith(('"', "'")) or "#" in line.text:
            continue
        if draft.lines.get(line.number) or draft.knows(line.text) or linked_ids(line.text):
            continue
        is_odd = is_marked and line.status is Status.PLAYING
        first = _first_cell(line)
        if draft.knows(first) and all(draft.knows(cell.strip()) for cell in SEPARATOR.split(line.text)):
            continue
        if _is_sentence(first) or ((is_marked or line.message) and not _is_name(first)):
            line.reason = "a remark"
        elif (
            is_odd
            or line.message
            or _lower_words(first) > 2
            or (not place and (is_rated or (is_set_apart and " " in first)))
        ):
            draft.note(line.number, f"{quoted(first)} was read as a person. Leave it out if it is none.")


def _is_name(text: str) -> bool:
    """A few words that start with capitals, or one of any kind."""
    name = ASIDE.sub("", read_typed(text.strip()[: words.LONGEST_PHRASE]).name).strip()
    if not any(map(str.isalpha, name)) or re.search("[!?\u3002\uff01\uff1f]", name) or DETAIL.search(name):
        return False
    return " " not in name or (len(name.split()) <= 5 and not _lower_words(name))


def _is_sentence(text: str) -> bool:
    lower = _lower_words(text)
    return lower > 4 or (lower > 3 and text[0].isupper()) or (lower > 0 and " " in text and text.endswith(("!", "?")))


def _lower_words(text: str) -> int:
    if " " not in text or text.istitle():
        return 0
    found = ASIDE.sub("", text[: words.LONGEST_PHRASE]).split()[:12]
    return sum(word.islower() and not words.which(word, "particle", "and") for word in found)


def _count_set_apart(lines: Sequence[Line]) -> int:
    """The few lines above the list's only gap."""
    gaps = [place for place, (above, below) in enumerate(pairwise(lines), 1) if below.number > above.number + 1]
    return gaps[0] if len(gaps) == 1 and 2 * gaps[0] < len(lines) and lines[gaps[0]].status is lines[0].status else 0


def _first_cell(line: Line) -> str:
    return SEPARATOR.split(line.text, maxsplit=1)[0]


def _has_a_digit(line: Line) -> bool:
    return DIGIT.search(_first_cell(line)) is not None


def _is_rated(line: Line) -> bool:
    return LATER_NUMBER.search(line.text) is not None


def _has_a_rating(line: Line) -> bool:
    return _is_rated(line) or bool(read_typed(line.text).rating)
