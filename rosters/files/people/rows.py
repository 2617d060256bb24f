"""The last step for a table: its rows to people."""

import re
from collections.abc import Sequence
from functools import cache

from rosters.common.ranks import parse_rank
from rosters.files import words
from rosters.files.cells import COMMENT, LIST_MARKER, unguard
from rosters.files.grid import Row, split_line
from rosters.files.people.contents import role_of
from rosters.files.people.draft import Draft, Entry
from rosters.files.people.headings import NAMES, TOPICS, read_heading
from rosters.files.people.league import read_roles
from rosters.files.people.typed import read_typed, status_of
from rosters.files.person import MAX_TAG_LENGTH, Column, Meaning, Status
from rosters.files.problems import Note, ReadError, quoted
from rosters.files.riot_ids import RiotId

ROWS_ABOUT_COLUMNS = 4  # A gradebook gives dates and points in the first rows.
DISCORD_ID = re.compile(r"[0-9]{1,20}")
EAST_ASIAN = re.compile(f"[{words.UNSPACED}]+")
SUFFIX = re.compile(r" \(([^()]{1,20})\)$")


def own_rows(header: Row | None, rows: Sequence[Row], draft: Draft) -> list[Row]:
    """The rows less comments, repeats of the header and any other table below. A typed line gets its cells."""
    kept: list[Row] = []
    for place, row in enumerate(rows):
        if row.has_open_quote:
            raise ReadError.because("A quotation mark is opened and never closed.", row.line)
        if header and row.cells == header.cells:
            continue
        if header and place and row.line not in draft.lines and _starts_a_table(rows[place - 1 : place + 2]):
            for other in rows[place:]:
                if not draft.leaves_out(other.line, ", ".join(other.filled), "part of another table"):
                    kept.append(other)
            break
        if not (COMMENT.match(row.cells[0]) and draft.leaves_out(row.line, row.text, "a comment")):
            is_typed = len(row.cells) == 1 and '"' not in row.text
            kept.append(row._replace(cells=split_line(row.text)[0]) if is_typed else row)
    return kept


def _starts_a_table(rows: Sequence[Row]) -> bool:
    """A meeting report has further sections, each with a numbered title and a header of its own."""
    above, title, *below = rows
    if not below or title.line == above.line + 1 or len(title.filled) > 1 or not LIST_MARKER.match(title.cells[0]):
        return False
    return words.which(below[0].cells[0], *NAMES) is not None and any(
        words.which(c, *TOPICS) for c in below[0].cells[1:9]
    )


class TableReader:
    def __init__(self, columns: Sequence[Column], draft: Draft, *, has_commas: bool) -> None:
        self._draft, self._width, self._has_commas = draft, len(columns), has_commas
        self._columns = {meaning: [each for each in columns if each.meaning is meaning] for meaning in Meaning}
        topics = {column: read_heading(column.heading).topic for column in columns}
        self._columns[Meaning.LAST_NAME].sort(key=lambda column: topics[column] != "name_prefix")
        # A column such as Gender gives tags, and is an attribute as well.
        named_tags = [column for column in self._columns[Meaning.TAGS] if column.heading and topics[column] != "tags"]
        self._attributes = [*named_tags, *self._columns[Meaning.ATTRIBUTE]]
        self._role_of = cache(role_of)
        self._has_header = any(column.heading for column in columns)
        self._has_taglines = [topics[column] for column in self._columns[Meaning.RIOT_IDS]] == ["tagline"]
        self._is_meeting = "joined_at" in topics.values()

    def read(self, rows: Sequence[Row]) -> None:
        section, seen = Status.PLAYING, set()
        has_pupils = not all(map(self._is_staff, rows))
        for place, row in enumerate(rows):
            name, reason = self._name(row), None
            is_plain = not (self._draft.knows(name) or any(cell.startswith("'") for cell in row.cells[:9]))
            if is_plain and place < len(rows) - 1 and (heading := _section(row, rows[max(0, place - 1)])):
                reason, section = "a heading", section if self._draft.lines.get(row.line) else heading
            elif has_pupils and self._is_staff(row):
                reason = "staff"
            elif self._is_meeting and name.casefold() in seen:
                reason = "somebody who joined again"
            elif is_plain:
                reason = _not_a_person(name, row, place, len(rows) - place)
            reason = reason or (None if name else "a row with no name")
            if self._draft.leaves_out(row.line, ", ".join(row.filled), reason):
                continue
            seen.add(name.casefold())
            self._draft.add(self._entry(row, name or row.filled[0], section))

    def _cells(self, row: Row, meaning: Meaning) -> list[str]:
        columns = self._columns[meaning]
        return [cell for column in columns if (cell := _cell(row, column))] if columns else []

    def _name(self, row: Row) -> str:
        if marker := LIST_MARKER.match(row.cells[0]):
            row = row._replace(cells=[row.cells[0][marker.end() :] or row.cells[0].strip(".)"), *row.cells[1:]])
        whole, first, last = (
            " ".join(self._cells(row, part)) for part in (Meaning.NAME, Meaning.FIRST_NAME, Meaning.LAST_NAME)
        )
        if not (whole or first or last):
            return RiotId.split("".join(self._cells(row, Meaning.RIOT_IDS)[:1])).name
        if self._is_meeting and (suffix := SUFFIX.search(whole)) and words.which(suffix[1], "visitor", "staff"):
            whole = whole[: suffix.start()]
        return _whole_name(whole, first, last)

    def _is_staff(self, row: Row) -> bool:
        roles = self._cells(row, Meaning.STAFF)
        if self._is_meeting:
            roles += [suffix[1] for name in self._cells(row, Meaning.NAME) if (suffix := SUFFIX.search(name))]
        return any(self._role_of(role) == "staff" for role in roles)

    def _entry(self, row: Row, name: str, section: Status) -> Entry:
        entry = Entry(
            row.line, name, "".join(self._cells(row, Meaning.RATING)[:1]), self._cells(row, Meaning.TAGS), section
        )
        if extra := next(filter(None, row.cells[self._width :]), None):
            if self._has_commas:
                entry.rating = ""
                message = "There are more cells than the header has. Put quotes round anything with a comma in it."
                self._draft.doubt_rating(row.line, message)
            else:
                self._draft.note(row.line, f"{quoted(extra)} stands under no heading and was left out.")
        entry.has_exported_rating = self._cells(row, Meaning.EXPORTED_RATING) == [entry.rating]
        entry.attributes = tuple(
            (column.label[:MAX_TAG_LENGTH], cell[:MAX_TAG_LENGTH])
            for column in self._attributes
            if (cell := _cell(row, column))
        )
        ids = ",".join(self._cells(row, Meaning.RIOT_IDS)).replace(";", ",").split(",")
        entry.riot_ids = tuple(filter(None, map(str.strip, ids)))
        if self._has_taglines and entry.riot_ids:
            entry.riot_ids = (f"{name}#{entry.riot_ids[0].removeprefix('#')}",)
        if not (self._has_header or self._draft.knows(name)) and name.rstrip("\ufe0f")[-1:] in words.MARKS:
            typed = read_typed(name)
            entry.name, entry.status = typed.name, typed.status or section
            entry.rating, entry.tags = entry.rating or typed.rating, entry.tags + typed.tags
        if self._draft.lol and not entry.riot_ids and (riot_id := RiotId.split(name)).is_valid:
            entry.riot_ids = (str(riot_id),)
            entry.name = name if self._draft.knows(name) or self._columns[Meaning.RIOT_IDS] else riot_id.name
        for meaning in (Meaning.STATUS, Meaning.DISCORD_ID, Meaning.MAIN_ROLE, Meaning.OTHER_ROLES, Meaning.RANK):
            cells = self._cells(row, meaning)
            for cell in [" ".join(cells)] if meaning is Meaning.RANK and cells else cells:  # Tier, then division.
                if not _take(entry, meaning, cell):
                    what = meaning.replace("_", " ").replace("roles", "role")
                    self._draft.notes.append(Note(row.line, f"{quoted(cell)} is not a known {what} and was left out."))
        return entry


def _cell(row: Row, column: Column) -> str:
    return unguard(row.cells[column.number - 1]) if column.number <= len(row.cells) else ""


def _take(entry: Entry, meaning: Meaning, cell: str) -> bool:
    """Put the cell into the entry, if it can be read."""
    if meaning is Meaning.STATUS:
        status = status_of(cell)
        entry.status = status or entry.status
        return status is not None
    if meaning is Meaning.DISCORD_ID:
        entry.discord_id = cell if DISCORD_ID.fullmatch(cell) else ""
        return bool(entry.discord_id)
    if meaning is Meaning.RANK:
        try:
            entry.rank_points = parse_rank(cell)
        except ValueError:
            return False
        return True
    roles = read_roles(cell)
    before = entry.roles or (("",) if meaning is Meaning.OTHER_ROLES else ())
    entry.roles = tuple(dict.fromkeys((*before, *roles)))
    return bool(roles) or cell.casefold() == "fill"


def _whole_name(whole: str, first: str, last: str) -> str:
    """Beside only a first or a last name, a column called Name is the other half."""
    if whole and all(f" {part} " in f" {whole.replace(',', ' ')} " for part in (first, last) if part):
        return whole
    given, family = (first, last) if first and last else (first or whole, last or (first and whole))
    if family and EAST_ASIAN.fullmatch(given + family):
        return f"{family}{' ' * (len(family) > 1)}{given}".strip()
    return f"{given} {family}".strip()


def _section(row: Row, above: Row) -> Status | None:
    """A row that says only "Reserves". "Out" may be somebody, unless a gap or a colon sets it apart."""
    text, *others = row.filled
    kind = None if others else words.which(text, *Status)
    is_set_apart = row.line > above.line + 1 or text.endswith(":")
    return Status(kind) if kind and (kind == Status.RESERVE or is_set_apart) else None


def _not_a_person(name: str, row: Row, from_top: int, from_foot: int) -> str | None:
    if words.which_within(name, "test_pupil"):
        return "a gradebook’s own row"
    if min(from_top, from_foot - 1) >= ROWS_ABOUT_COLUMNS and not words.which_within(name, "not_a_pupil"):
        return None
    if words.which(name, "not_a_pupil") or words.which(row.filled[0], "not_a_pupil"):
        return "a gradebook’s own row"
    label = (name or row.filled[0]).removesuffix(":")
    is_summary = len(row.filled) > 1 and label.replace(" ", "").isalpha() and words.which(label, "summary")
    return "a summary" if is_summary else None
