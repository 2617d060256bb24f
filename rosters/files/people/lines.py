"""The last step for a typed list: its lines to people."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from rosters.files import words
from rosters.files.cells import CONTACT_OR_TIME, unguard
from rosters.files.grid import SEPARATORS, split_line
from rosters.files.people.chat import Line
from rosters.files.people.draft import MAX_PEOPLE, TOO_MANY, Draft, Entry
from rosters.files.people.league import rank_or_none, read_roles, with_rank_apart
from rosters.files.people.lobby import listed_accounts
from rosters.files.people.typed import RATING_ATTEMPT, Typed, read_typed, take_details
from rosters.files.person import Status
from rosters.files.problems import ReadError, quoted
from rosters.files.ratings import NUMBER_LIKE, STAR, is_rating

MAX_CELLS_A_PERSON = 30
ROW_NUMBER = re.compile(r"\d{1,12}")
TRAILING_DETAIL = re.compile(rf" (?=#\w)|(?<=\d) (?=[(A-Za-z]|(?!{STAR})[{words.EMOJI}])")
BEFORE_LAST_NAME = re.compile(rf"(?:^| )(?:{words.alternatives('and')}|&) ")
PLUS_A_NAME = re.compile(r" \+ (?=[^\W\d])")
# A separator between brackets is hidden meanwhile, as a character that Unicode sets aside for such uses.
HIDE, SHOW = str.maketrans(",;", "\ufdd0\ufdd1"), str.maketrans("\ufdd0\ufdd1", ",;")
NEEDS_SPLITTING = re.compile(f'["{SEPARATORS}]')
BRACKETS = re.compile(r"\([^()]{1,40}\)")

# What may be no part of a name, or a second name: "Gigi (P)", "Hal ?", "Flo x2", "Di & Ed", "Ann 2.Bo".
DOUBTFUL_PART = re.compile(r"[^\W\d][)\]\uff09]$|\?$| [x\xd7] ?\d$| & | \d\d?[.)] ?[^\W\d]")


@dataclass(slots=True)
class _Item:
    """The cells of one person."""

    line: Line
    cells: list[str]
    separator: str


def add_typed_people(lines: Sequence[Line], draft: Draft) -> None:
    plain = []
    for line in lines:
        accounts = listed_accounts(line, draft)
        if accounts is None:
            plain.append(line)
        for entry in accounts or ():
            draft.add(entry)
    items = [_split(line, with_rank_apart(line.text) if draft.lol else line.text) for line in plain]
    _join_decimal_commas(items)
    items = _one_person_each(items, draft)
    _drop_row_numbers(items, draft)
    second_is_rating = any(len(item.cells) > 1 and is_rating(item.cells[1]) for item in items)
    people = [(item.line, _read(item, draft, second_is_rating)) for item in items]
    _settle_numbers(people, draft)
    for entry in _entries(people, draft):
        draft.add(entry)
    draft.entries.sort(key=lambda entry: entry.line)


def _split(line: Line, text: str) -> _Item:
    if text.count('"') % 2 and text.startswith('"'):
        raise ReadError.because("A quotation mark is not closed on this line.", line.number)
    if text.startswith("@"):
        text = text.replace(" @", ", @").replace(",,", ",")
    if not NEEDS_SPLITTING.search(text):
        return _Item(line, [text], ",")
    cells, separator = split_line(BRACKETS.sub(lambda found: found[0].translate(HIDE), text))
    return _Item(line, [cell.translate(SHOW) if "(" in cell else cell for cell in cells if cell], separator)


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
        count += len(groups[-1]) // 2
        if count > MAX_PEOPLE:
            raise ReadError.because(TOO_MANY)
    # Two names on a line are "Smith, John", unless lines with more are as common.
    has_lists = sum(len(group) > 2 for group in groups) >= sum(len(group) == 2 for group in groups)
    single = []
    for item, group in zip(items, groups, strict=True):
        if len(group) < 2 or not _are_several(item, group, draft, has_lists=has_lists):
            single.append(item)
            continue
        draft.note(item.line.number, f"This line was read as {len(group):,} people.")
        for cells in group:  # Each part of "Ann, 7; Bo, 6" has cells of its own.
            has_cells = item.separator != "," and len(cells) == 1
            single.append(_split(item.line, cells[0]) if has_cells else _Item(item.line, cells, item.separator))
    return [item for item in single if item.cells]


def _are_several(item: _Item, group: Sequence[list[str]], draft: Draft, *, has_lists: bool) -> bool:
    are_rated = [any(map(is_rating, cells[1:])) or bool(read_typed(cells[0]).rating) for cells in group]
    if all(are_rated) or all(draft.knows(cells[0]) or "@" in cells[0] for cells in group):
        return True
    is_list = has_lists or item.line.label or PLUS_A_NAME.search(item.line.text)
    # In "Ann, 7, tall, fast" the words are about Ann.
    return bool(is_list) and (not any(are_rated) or 2 * sum(are_rated) >= len(group))


def _side_by_side(item: _Item, draft: Draft) -> list[list[str]]:
    """The cells of each person whom a line may name."""
    if not item.cells or draft.knows(item.line.text):
        return []
    cells = item.cells if '"' in item.line.text else [*item.cells[:-1], *_last_names(item, draft)]
    if len(cells) < 2 or _is_detail(cells[0], draft):
        return []
    people = [[cells[0]]]
    for cell in cells[1:]:
        if _is_detail(cell, draft):
            people[-1].append(cell)
        else:
            people.append([cell])
    return people


def _last_names(item: _Item, draft: Draft) -> list[str]:
    """By itself, "Ortega y Gasset" is one person."""
    last = item.cells[-1]
    parts = list(filter(None, BEFORE_LAST_NAME.split(last)))
    is_list = len(item.cells) > 2 or (len(item.cells) == 2 and (" and " in last or " & " in last))
    return parts if is_list or item.line.label or all(map(draft.knows, parts)) else PLUS_A_NAME.split(last)


def _is_detail(cell: str, draft: Draft) -> bool:
    if RATING_ATTEMPT.match(cell) or cell.startswith("#") or CONTACT_OR_TIME.fullmatch(cell):
        return True
    is_known_word = words.which(cell, "positions", "out", "reserve", "remark") or (draft.lol and _is_league(cell))
    return bool(is_known_word) and not draft.knows(cell)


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
    elif line.position:
        typed.tags.append(line.position)
    rest = []
    for cell in others:
        is_tag = cell.startswith("#") and not RATING_ATTEMPT.match(cell)
        is_clear = cell.isupper() or cell.islower() or second_is_rating or len(others) > 1 or draft.lol
        if is_tag or (is_clear and words.which(cell, "positions")) or (draft.lol and _is_league(cell)):
            typed.tags.append(cell.strip("()"))
        elif any(map(str.isalnum, cell)) or RATING_ATTEMPT.match(cell):
            rest.append(cell)
    if rest := _take_rest_of_name(typed, rest, item, draft, second_is_rating):
        _take_rating(typed, rest, item, draft)
    if not is_literal and DOUBTFUL_PART.search(typed.name) and not draft.knows(typed.name):
        draft.note(line.number, f"{quoted(typed.name)} was read as one name. Mend the line if it is not.")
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


def _take_rest_of_name(typed: Typed, cells: list[str], item: _Item, draft: Draft, second_is_rating: bool) -> list[str]:
    """As in "Smith, John". Gives the cells that follow."""
    parts = list(takewhile(lambda cell: not RATING_ATTEMPT.match(cell), cells[:2]))
    # In "Ann, absent" the word stands where the ratings do.
    if not parts or (len(cells) == 1 and (words.which(parts[0], "out") or (second_is_rating and parts[0].islower()))):
        return cells
    joiner = ", " if item.separator == "," else " "
    last = read_typed(parts[-1])
    before = joiner.join([typed.numbered_name or typed.name, *parts[:-1], ""])
    typed.name, typed.numbered_name = before + last.name, last.numbered_name and before + last.numbered_name
    typed.rating, typed.tags, typed.status = last.rating, typed.tags + last.tags, last.status or typed.status
    draft.note(item.line.number, f"{quoted(typed.name)} and lines like it were read as whole names.", once="names")
    return cells[len(parts) :]


def _take_rating(typed: Typed, cells: list[str], item: _Item, draft: Draft) -> None:
    rating = next(filter(RATING_ATTEMPT.match, cells), cells[0])
    cells.remove(rating)
    typed.name, typed.numbered_name, typed.rating = typed.numbered_name or typed.name, "", rating
    if not cells:
        return
    if item.separator == "," and rating.isdecimal() and cells[0].isdecimal():
        advice = "Write the rating with a point, or add a header such as “Name, Rating, Age”."
        message = f"{quoted(f'{rating},{cells[0]}')} may be one rating or two columns. {advice}"
        draft.doubt_rating(item.line.number, message)
        typed.rating = ""
    elif any(map(is_rating, cells)) or not take_details(typed, [cell.strip("()") for cell in cells]):
        message = f"{quoted(cells[0])} and whatever else follows a rating was left out. A tag starts with #."
        draft.note(item.line.number, message, once="extra")


def _settle_numbers(people: Sequence[tuple[Line, Typed]], draft: Draft) -> None:
    """A number that ends most lines is the rating, unless it only tells "Player 1" from "Player 2"."""
    names = Counter(typed.name.casefold() for _, typed in people)
    doubtful = [(line, typed) for line, typed in people if typed.numbered_name]
    unlike = [line for line, typed in doubtful if names[typed.name.casefold()] == 1]
    inline = sum(
        bool(typed.numbered_name or (typed.rating and not re.search("[,;\t]", line.text))) for line, typed in people
    )
    # Nobody troubles to rate those who do not play.
    counted = sum(bool(typed.rating) or (typed.status or line.status) is Status.PLAYING for line, typed in people)
    if unlike and 2 * inline > counted > 1 and 2 * len(unlike) >= len(doubtful):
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
