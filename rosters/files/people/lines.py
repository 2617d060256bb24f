"""The last step for a typed list: its lines to people."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from rosters.files import words
from rosters.files.cells import CONTACT_OR_TIME, unguard
from rosters.files.grid import split_line
from rosters.files.people.chat import Line
from rosters.files.people.draft import MAX_PEOPLE, TOO_MANY, Draft, Entry
from rosters.files.people.league import rank_or_none, read_roles
from rosters.files.people.lobby import listed_accounts
from rosters.files.people.typed import RATING_ATTEMPT, Typed, read_typed, take_details
from rosters.files.problems import Note, ReadError, quoted
from rosters.files.ratings import NUMBER_LIKE, STAR, is_rating

FEWEST_NAMES_ON_A_LINE = 3  # Two are "Smith, John".
MAX_CELLS_A_PERSON = 30
ROW_NUMBER = re.compile(r"\d{1,12}")
TRAILING_DETAIL = re.compile(rf" (?=#\w)|(?<=\d) (?=[(A-Za-z]|(?!{STAR})[{words.EMOJI}])")
BEFORE_LAST_NAME = re.compile(rf"(?:^| )(?:{words.alternatives('and')}|&) ")
PLUS_A_NAME = re.compile(r" \+ (?=[^\W\d])")
# A separator between brackets is hidden meanwhile, as a character that Unicode sets aside for such uses.
HIDE, SHOW = str.maketrans(",;", "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", ",;")
BRACKETS = re.compile(r"\([^()]{1,40}\)")


@dataclass(slots=True)
class _Item:
    """The cells of one person."""

    line: Line
    cells: list[str]
    separator: str


def add_typed_people(lines: Sequence[Line], draft: Draft) -> None:
    accounts = {line.number: found for line in lines if (found := listed_accounts(line, draft)) is not None}
    items = [_split(line, line.text) for line in lines if line.number not in accounts]
    _join_decimal_commas(items)
    items = _one_person_each(items, draft)
    _drop_row_numbers(items, draft)
    second_is_rating = any(len(item.cells) > 1 and is_rating(item.cells[1]) for item in items)
    people = [(item.line, _read(item, draft, second_is_rating)) for item in items]
    _settle_numbers(people, draft)
    entries = [*_entries(people, draft), *(entry for found in accounts.values() for entry in found)]
    for entry in sorted(entries, key=lambda entry: entry.line):
        draft.add(entry)


def _split(line: Line, text: str) -> _Item:
    if text.count('"') % 2 and text.startswith('"'):
        raise ReadError([Note(line.number, "A quotation mark is not closed on this line.")])
    cells, separator = split_line(BRACKETS.sub(lambda found: found[0].translate(HIDE), text))
    return _Item(line, [cell.translate(SHOW) for cell in cells if cell], separator)


def _join_decimal_commas(items: Sequence[_Item]) -> None:
    """In "Ann 7,5" the comma is a decimal mark, unless the list has "Bo,6" too, or "Ann 8,6"."""
    split = [item for item in items if item.separator == "," and item.cells[1:] and item.cells[1][0].isdecimal()]
    names = [item.cells[0].rstrip("0123456789") for item in split]
    if len(set(names)) == len(names) and all(
        name != item.cells[0] and not name[-1:].isalpha() and ",".join(item.cells[:2]) in item.line.text
        for name, item in zip(names, split, strict=True)
    ):
        for item in split:
            item.cells[:2] = [",".join(item.cells[:2])]


def _one_person_each(items: Sequence[_Item], draft: Draft) -> list[_Item]:
    """Take apart "Ann, Bo, Cy and Di" and "Ann, 7, Bo, 6"."""
    groups, count = [], 0
    for item in items:
        groups.append(_side_by_side(item, draft))
        if (count := count + len(groups[-1]) // 2) > MAX_PEOPLE:
            raise ReadError.because(TOO_MANY)
    fewest = 2 if any(len(group) >= FEWEST_NAMES_ON_A_LINE for group in groups) else FEWEST_NAMES_ON_A_LINE
    single = []
    for item, group in zip(items, groups, strict=True):
        are_rated = [
            any(map(is_rating, cells[1:])) or bool(len(group) > 1 and read_typed(cells[0]).rating) for cells in group
        ]
        is_list = len(group) >= fewest or item.line.label or " + " in item.line.text
        is_sure = len(group) > 1 and (all(are_rated) or all(draft.knows(cells[0]) for cells in group))
        if is_sure or (len(group) > 1 and is_list and (all(are_rated[:-1]) or not any(are_rated) or len(items) == 1)):
            draft.note(item.line.number, f"This line was read as {len(group):,} people.")
            single += [
                _split(item.line, cells[0])
                if item.separator != "," and len(cells) == 1
                else _Item(item.line, cells, item.separator)
                for cells in group
            ]
        elif item.cells:
            single.append(item)
    if len(single) > MAX_PEOPLE:
        raise ReadError.because(TOO_MANY)
    return [item for item in single if item.cells]


def _side_by_side(item: _Item, draft: Draft) -> list[list[str]]:
    if not item.cells or draft.knows(item.line.text):
        return []
    *cells, last = item.cells
    if '"' in item.line.text:
        cells.append(last)
    else:
        parts = BEFORE_LAST_NAME.split(last)
        is_joined = len(cells) > 0 or item.line.label or all(map(draft.knows, parts))
        # "Ortega y Gasset, José" is one person, and so is "Smith, Maria e Silva".
        cells += (
            parts
            if is_joined and (len(cells) != 1 or " " not in parts[0] or re.search(r" (?:and|&) ", last) is not None)
            else PLUS_A_NAME.split(last)
        )
    people: list[list[str]] = []
    for cell in filter(None, cells):
        if people and _is_detail(cell, draft):
            people[-1].append(cell)
        else:
            people.append([cell])
    return people if people and not _is_detail(people[0][0], draft) else []


def _is_detail(cell: str, draft: Draft) -> bool:
    if RATING_ATTEMPT.match(cell) or cell.startswith("#") or CONTACT_OR_TIME.fullmatch(cell):
        return True
    is_league = draft.lol and (read_roles(cell) or rank_or_none(cell) is not None)
    return bool(is_league or words.which(cell, "positions", "out", "reserve", "remark")) and not draft.knows(cell)


def _drop_row_numbers(items: Sequence[_Item], draft: Draft) -> None:
    """Whole numbers before the names are no ratings if they count up by one, or if ratings follow the names."""
    rows = [item.cells for item in items]
    if len(rows) < 2 or not all(len(cells) > 1 and ROW_NUMBER.fullmatch(cells[0]) for cells in rows):
        return
    counts_up = all(int(below[0]) == int(above[0]) + 1 for above, below in pairwise(rows))
    is_rated = any(is_rating(cell) for cells in rows for cell in cells[2:])
    is_long = all(len(cells[0]) > 4 for cells in rows)
    if is_rated or ((counts_up or is_long) and not all(NUMBER_LIKE.fullmatch(cells[1]) for cells in rows)):
        if rows[0][0] != "1":
            draft.note(items[0].line.number, f"{quoted(rows[0][0])} and the numbers below it were left out.")
        for cells in rows:
            del cells[0]


def _read(item: _Item, draft: Draft, second_is_rating: bool) -> Typed:
    line = item.line
    if draft.knows(line.text):
        return Typed(line.text)
    first, *others = _useful_cells(item, draft)
    is_literal = draft.knows(first) or f'"{first}' in line.text or unguard(first) != first
    typed = Typed(unguard(first)) if is_literal else read_typed(first)
    others = [part for cell in others for part in TRAILING_DETAIL.split(cell)]
    if words.which(line.label, "positions"):
        typed.tags.append(line.label)
    rest = []
    for cell in others:
        is_tag = cell.startswith("#") and not RATING_ATTEMPT.match(cell)
        is_clear = cell.isupper() or cell.islower() or second_is_rating or len(others) > 1 or draft.lol
        if is_tag or (is_clear and words.which(cell, "positions")) or (draft.lol and _is_league(cell)):
            typed.tags.append(cell.strip("()"))
        elif any(map(str.isalnum, cell)) or RATING_ATTEMPT.match(cell):
            rest.append(cell)
    _take_name_and_rating(typed, rest, item, draft, second_is_rating)
    return typed


def _is_league(cell: str) -> bool:
    return bool(read_roles(cell)) or rank_or_none(cell) is not None


def _useful_cells(item: _Item, draft: Draft) -> list[str]:
    """The name first, and no addresses or times."""
    cells, number = item.cells[:MAX_CELLS_A_PERSON], item.line.number
    useful = [
        cell for cell in cells if not CONTACT_OR_TIME.fullmatch(cell) or (NUMBER_LIKE.fullmatch(cell) and len(cell) < 9)
    ]
    if useful and len(useful) < len(cells):
        draft.note(number, "E-mail addresses, phone numbers and times were left out.", once="contacts")
        cells = useful
    if len(cells) > 1 and is_rating(cells[0]) and not RATING_ATTEMPT.match(cells[1]) and cells[1][0] != "#":
        draft.note(number, f"The {quoted(cells[0])} before the name was read as a rating.", once="order")
        return [cells[1], cells[0], *cells[2:]]
    if len(cells) == 1 and is_rating(cells[0]) and item.line.raw.lstrip(" ")[0] in ",;\t":
        return ["", *cells]  # A rating that has lost its name.
    return cells


def _take_name_and_rating(typed: Typed, cells: list[str], item: _Item, draft: Draft, second_is_rating: bool) -> None:
    number = item.line.number
    names = list(takewhile(lambda cell: not RATING_ATTEMPT.match(cell), cells))[:1]
    if names and len(cells) == 1 and (words.which(names[0], "out") or (second_is_rating and not names[0][0].isupper())):
        names = []  # It stands where the ratings do, as in "Ann, absent".
    if names:
        second = read_typed(names[0])
        typed.name = (", " if item.separator == "," else " ").join([typed.numbered_name or typed.name, second.name])
        typed.rating, typed.tags, typed.status = second.rating, typed.tags + second.tags, second.status or typed.status
        typed.numbered_name = second.numbered_name and typed.name + second.numbered_name.removeprefix(second.name)
        draft.note(number, f"{quoted(typed.name)} and lines like it were read as whole names.", once="names")
    rest = cells[len(names) :]
    if not rest:
        return
    rating = next(filter(RATING_ATTEMPT.match, rest), rest[0])
    rest.remove(rating)
    typed.name, typed.numbered_name, typed.rating = typed.numbered_name or typed.name, "", rating
    if rest and item.separator == "," and rating.isdecimal() and rest[0].isdecimal():
        advice = "Write the rating with a point, or add a header such as “Name, Rating, Age”."
        draft.doubt_rating(number, f"{quoted(f'{rating},{rest[0]}')} may be one rating or two columns. {advice}")
        typed.rating = ""
    elif rest and not take_details(
        typed, [cell.strip("()") for cell in rest if not is_rating(cell)][: len(rest) * (not any(map(is_rating, rest)))]
    ):
        draft.note(
            number,
            f"{quoted(rest[0])} and whatever else follows a rating was left out. A tag starts with #.",
            once="extra",
        )


def _settle_numbers(people: Sequence[tuple[Line, Typed]], draft: Draft) -> None:
    """A number that ends most lines is the rating, unless it only tells "Player 1" from "Player 2"."""
    names = Counter(typed.name.casefold() for _, typed in people)
    doubtful = [(line, typed) for line, typed in people if typed.numbered_name]
    unlike = [line for line, typed in doubtful if names[typed.name.casefold()] == 1]
    inline = sum(
        bool(typed.numbered_name or (typed.rating and not re.search("[,;\t]", line.text))) for line, typed in people
    )
    if unlike and 2 * inline > len(people) > 1 and 2 * len(unlike) >= len(doubtful):
        advice = "Put quotes round a name that ends in a number."
        draft.note(unlike[0].number, f"{quoted(unlike[0].text)} and lines like it were read as rated. {advice}")
        return
    for line, typed in doubtful:
        is_alone = names[typed.name.casefold()] == 1
        if is_alone and (typed.tags or not typed.rating.isdecimal()):
            draft.note(line.number, f"{quoted(line.text)} was read as rated.")
            continue
        typed.name, typed.rating = typed.numbered_name, ""
        if is_alone:
            draft.note(line.number, f"{quoted(typed.name)} was read as a name. Put a comma before a rating.")


def _entries(people: Sequence[tuple[Line, Typed]], draft: Draft) -> Iterator[Entry]:
    last_replies = {typed.name.casefold(): line for line, typed in people if line.is_reply}
    alone = {typed.name.casefold() for line, typed in people if not typed.guests and not line.is_reply}
    guests: Counter[str] = Counter()
    for line, typed in people:
        key, status = typed.name.casefold(), typed.status or line.status
        if not typed.name:
            draft.leave_out(line.number, line.raw, "a row with no name")
            continue
        if last_replies.get(key, line) is not line and not draft.lines.get(line.number):
            draft.leave_out(line.number, line.raw, "somebody who answers again further down")
            continue
        if typed.remarks:
            draft.note(line.number, f"{quoted(typed.remarks[0])} and remarks like it were left out.", once="remarks")
        # Under "Steve", a line "Steve +1" is only his guest.
        if not (typed.guests and key in alone and not line.is_reply):
            yield _with_league_details(Entry(line.number, typed.name, typed.rating, typed.tags, status), draft)
        for _ in range(typed.guests):
            guests[key] += 1
            name = f"{typed.name}’s guest" + (f" ({guests[key]})" if guests[key] > 1 else "")
            name = typed.guest_name if typed.guest_name and typed.guests == 1 else name
            draft.note(line.number, f"{quoted(name)} was added for {quoted(line.text)}.")
            yield Entry(line.number, name, status=status)


def _with_league_details(entry: Entry, draft: Draft) -> Entry:
    if draft.lol:
        for tag in [tag for tag in entry.tags if not tag.startswith("#") and _is_league(tag)]:
            entry.tags.remove(tag)
            entry.roles += read_roles(tag)
            entry.rank_points = entry.rank_points if read_roles(tag) else rank_or_none(tag)
    return entry
