"""People in a table whose header says what each column holds."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from rosters.common.ranks import parse_rank
from rosters.files.person import Person, checked_name, split_tags
from rosters.files.problems import Note, ReadError, RowError, quoted
from rosters.files.ratings import NUMBER_LIKE
from rosters.files.table import Columns, Row, Table, match_headings

T = TypeVar("T")

NAME_HEADINGS = (
    *("name", "names", "fullname", "playername", "studentname", "displayname", "player", "players", "student"),
    *("students", "pupil", "participant", "participants", "person", "people", "member", "attendee", "nickname"),
    *("pupils", "pupilname", "children", "childname", "childsname", "participantname", "membername"),
    *("nom", "nombre", "nome", "naam", "spieler", "joueur", "jugador"),
)
# These make a row a header by themselves. Others do not: "Smith, Mark" is a person.
SURE_RATING_HEADINGS = ("rating", "ratings", "skillrating", "playerrating", "skill", "skilllevel")
UNLIKELY_NAME_HEADINGS = ("", "#", "no", "no.", "nr", "id", "team")
HEADINGS = {
    "name": NAME_HEADINGS,
    "first": ("firstname", "first", "givenname", "forename", "vorname", "prénom"),
    "last": ("lastname", "last", "surname", "familyname", "nachname", "apellido"),
    "rating": (
        *SURE_RATING_HEADINGS,
        *("level", "strength", "ability"),
        *("elo", "mmr", "score", "points", "mark", "marks", "stärke", "bewertung", "niveau", "nivel"),
    ),
    "tags": ("tags", "tag", "position", "positions", "group", "gender"),
    "riot_ids": ("riotids", "riotid"),
    "discord_id": ("discordid",),
    "main_role": ("mainrole",),
    "rank": ("rank",),
}
ROLE_SPELLINGS = {
    "TOP": ("top",),
    "JUNGLE": ("jungle", "jg", "jgl"),
    "MID": ("mid", "middle"),
    "BOT": ("bot", "bottom", "adc"),
    "SUPPORT": ("support", "sup", "supp", "utility"),
}
DISCORD_ID = re.compile(r"[0-9]{1,20}")


def find_columns(cells: Sequence[str]) -> Columns:
    columns = match_headings(cells, HEADINGS)
    if len(columns) < 2 and any(NUMBER_LIKE.fullmatch(cell) or re.match(r"#\w", cell) for cell in cells):
        return {}  # Somebody called Player, with a rating or a tag.
    says_rating = len(cells) > 1 and match_headings(cells, {"rating": SURE_RATING_HEADINGS})
    return columns if says_rating or columns.keys() & {"name", "first"} else {}


def with_name_column(columns: Columns, header: Row) -> Columns:
    """Where no heading says "name", as in "Kid, Rating", the names are in the first column that is left."""
    if columns.keys() & {"name", "first", "last"}:
        return columns
    known = {index for indexes in columns.values() for index in indexes}
    others = [index for index in range(len(header.cells)) if index not in known]
    if not others:
        raise ReadError.because("The header has no Name column.", header.line)
    return {
        **columns,
        "name": [min(others, key=lambda index: header.cells[index].casefold() in UNLIKELY_NAME_HEADINGS)],
    }


def unused_rating_notes(table: Table, rows: Sequence[Row]) -> list[Note]:
    """Point out a column of numbers that may have been meant as the ratings."""
    if table.header is None or "rating" in table.columns:
        return []
    headings = table.header.cells
    name = min(table.columns.get("name") or table.columns["first"])
    numberings = [index for index in range(name) if headings[index].casefold() in UNLIKELY_NAME_HEADINGS]
    explained = {*numberings, *(index for indexes in table.columns.values() for index in indexes)}
    numeric = {
        index
        for row in rows[:10]
        for index, cell in enumerate(row.cells[: len(headings)])
        if index not in explained and NUMBER_LIKE.fullmatch(cell)
    }
    return [
        Note(table.header.line, f"The column {quoted(headings[index])} was not used. Call it Rating to use it.")
        for index in sorted(numeric)
    ]


def read_row(table: Table, header: Row, row: Row) -> tuple[Person, str]:
    """The person without a rating, and the rating's text: that is read in the light of the whole list."""
    rating = table.cell(row, "rating")
    if row.separator == "," and any(row.cells[len(header.cells) :]):
        raise RowError("There are more cells than the header has. Put quotes round anything with a comma in it.")

    def optional(field: str, parse: Callable[[str], T]) -> T | None:
        """Other lists use these headings for other things, so what does not fit is noted and left out."""
        text = table.cell(row, field)
        try:
            return parse(text) if text else None
        except ValueError:
            table.notes.append(
                Note(row.line, f"{quoted(text)} is not a known {field.replace('_', ' ')} and was left out.")
            )
            return None

    person = Person(
        name=checked_name(_whole_name(table, row)),
        tags=split_tags(",".join(table.cells(row, "tags"))),
        line=row.line,
        riot_ids=tuple(filter(None, map(str.strip, re.split("[,;]", ",".join(table.cells(row, "riot_ids")))))),
        discord_id=optional("discord_id", _discord_id) or "",
        main_role=optional("main_role", _role) or "",
        rank_points=optional("rank", parse_rank),
    )
    return person, rating


def _whole_name(table: Table, row: Row) -> str:
    """Beside only a first or a last name, a column called Name is the other half."""
    name, first, last = (table.cell(row, field) for field in ("name", "first", "last"))
    if first and last:
        return f"{first} {last}"
    if first in name and last in name:
        return name
    return " ".join(filter(None, (first, name, last)))


def _discord_id(text: str) -> str:
    if not DISCORD_ID.fullmatch(text):
        raise ValueError(text)
    return text


def _role(text: str) -> str:
    for role, spellings in ROLE_SPELLINGS.items():
        if text.casefold() in spellings:
            return role
    raise ValueError(text)
