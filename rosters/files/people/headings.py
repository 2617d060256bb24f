"""What the headings of a list of people say, and which row holds them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rosters.files import words
from rosters.files.cells import CONTACT_OR_TIME, LIST_MARKER
from rosters.files.grid import Row
from rosters.files.people.typed import RATING_ATTEMPT
from rosters.files.ratings import is_rating

MAX_COLUMNS = 500
NAMES = ("name", "person", "first_name", "last_name")
# Lists in words.toml. Where two have a word, the earlier one counts.
TOPICS = (
    *NAMES,
    *("name_prefix", "second_last_name", "username", "riot_ids", "discord_id", "id", "row_number", "rating", "level"),
    *("grade", "tags", "position", "group", "role", "status", "main_role", "other_roles", "rank", "tier", "joined_at"),
    *("time", "private", "attribute", "tagline", "division"),
)
BEFORE_NAMES = ("riot_ids", "discord_id", "private", "id", "username", "status_question", "other_roles", "main_role")
AFTER_NAMES = ("rating", "level", "grade", "tier", "rank", "position", "role", "joined_at", "time")
DAY = re.compile(r"\d{4}-\d\d-\d\d(?: 00:00:00)?|\d\d?/\d\d?/\d{2,4}")  # A register has a column for each.
ASIDE = re.compile(r"[(\[\uff08].*")


class Heading(NamedTuple):
    """`topic` is the list that has the heading, or only some of its words if it is not `exact`."""

    topic: str | None
    exact: bool = False
    place: int = 0


def read_heading(text: str) -> Heading:
    text = text[: words.LONGEST_PHRASE]
    if text == "#":
        return Heading("row_number", exact=True)
    for spelling in (text, ASIDE.sub("", text)):
        if topic := words.which(spelling, *TOPICS):
            return Heading(topic, True, words.place(spelling, topic))
    return Heading(_topic_within(words.CAMEL_CASE.sub(" ", text)))


def _topic_within(text: str) -> str | None:
    """As in "What is your name?" or "Legal Surname"."""
    if topic := words.which_within(ASIDE.sub("", text), *BEFORE_NAMES):
        return topic.removesuffix("_question")
    # "Last" and "first" are halves of a name only beside a word for it: "Last login" is none.
    halves = [key for key in ("first_name", "last_name") if words.which_within(text, key)]
    if words.which_within(text, "name") or (halves and not {"first", "last"} & set(words.fold(text).split())):
        is_anothers = words.which_within(text, "not_theirs") and not words.which_within(text, "person")
        if is_anothers or words.which_starts(text, "not_theirs"):
            return "other_name"
        return halves[0] if len(halves) == 1 else "name"
    return words.which_within(text, *AFTER_NAMES)


def header_score(row: Row, below: Sequence[Row]) -> float:
    """More for each heading that is known. A lone heading is left to be read with the lines under it."""
    if not 1 < len(row.cells) <= MAX_COLUMNS or LIST_MARKER.match(row.cells[0]):
        return 0
    headings = [read_heading(cell) if cell else Heading(None) for cell in row.cells]
    exact = [heading.topic for heading in headings if heading.exact]
    if len(exact) < 2 and any(_is_data(cell) for cell in row.cells if not DAY.fullmatch(cell)):
        return 0  # Somebody called Player, with a rating or a tag.
    names = [index for index, heading in enumerate(headings) if heading.topic in NAMES]
    under = [each.cells[names[0]] for each in below if names and names[0] < len(each.cells) and each.cells != row.cells]
    if names and len(exact) < 2 and row.cells[names[0]] in under:
        return 0  # One of several whose role is Student.
    fits = bool(below) and len(below[0].cells) == len(row.cells)
    says_name = any(headings[index].exact or (fits and not _is_sentence(row)) for index in names)
    says_enough = len(exact) > 1 or {"time", "id", "private", "riot_ids", "username"} & set(exact)
    if not (says_name or "rating" in exact or (fits and says_enough and len(row.filled) > 1)):
        return 0.5 if row.line == 1 and _stands_over_numbers(row, below) else 0
    # In a meeting's summary, "Participants" stands over their number.
    if under and is_rating(under[0]) and headings[names[0]].topic == "person":
        return 1
    return 1 + MAX_COLUMNS * bool(names or "rating" in exact) + len(exact) + len(row.filled) / MAX_COLUMNS


def _is_data(cell: str) -> bool:
    return bool(is_rating(cell) or re.match(r"#\w", cell) or CONTACT_OR_TIME.fullmatch(cell))


def _is_sentence(row: Row) -> bool:
    """As in "Add your name, thanks"."""
    return ", " in row.text and all(cell[:1].islower() for cell in row.cells[1:]) and row.cells[0][:1].isupper()


def _stands_over_numbers(row: Row, below: Sequence[Row]) -> bool:
    """A header in a language that is not known."""
    if (
        len(below) < 2
        or ", " in row.text
        or not all(row.cells)
        or any(len(each.cells) != len(row.cells) for each in below)
    ):
        return False
    if any(RATING_ATTEMPT.match(cell) or words.which(cell, "out") or re.search(r"\d", cell) for cell in row.cells):
        return False
    return any(all(is_rating(each.cells[index]) for each in below) for index in range(len(row.cells)))
