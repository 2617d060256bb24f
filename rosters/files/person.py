"""People as a list describes them, how the list was read, and how its author can correct that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from rosters.files.problems import LeftOut, Note, RowError, capped, quoted

MAX_NAME_LENGTH = 80
MAX_TAG_LENGTH = 40
MAX_TAGS = 20
# An export repeats each rating under this heading, so that an import can tell which have been edited.
EXPORTED_RATING_HEADING = "evensides_mean"


class Status(StrEnum):
    PLAYING = auto()
    RESERVE = auto()
    OUT = auto()

    @property
    def label(self) -> str:
        return self.capitalize()


class Meaning(StrEnum):
    """What a column is taken for."""

    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    RATING = auto()
    TAGS = auto()
    ATTRIBUTE = auto()
    STATUS = auto()
    STAFF = auto()
    RIOT_IDS = auto()
    DISCORD_ID = auto()
    MAIN_ROLE = auto()
    OTHER_ROLES = auto()
    RANK = auto()
    EXPORTED_RATING = auto()
    UNUSED = auto()

    @property
    def label(self) -> str:
        labels = {
            "status": "Whether they play",
            "staff": "Who is staff",
            "riot_ids": "Riot IDs",
            "discord_id": "Discord ID",
            "unused": "Not used",
        }
        return labels.get(self, self.replace("_", " ").capitalize())


@dataclass(frozen=True)
class Person:
    """`attributes` pairs a column's heading with this person's cell."""

    name: str
    rating: float | None = None
    tags: tuple[str, ...] = ()
    line: int = field(default=0, compare=False)
    riot_ids: tuple[str, ...] = ()
    discord_id: str = ""
    main_role: str = ""
    rank_points: int | None = None
    other_roles: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()
    status: Status = Status.PLAYING
    has_exported_rating: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Column:
    """Columns are numbered from 1. `heading` is empty in a table with no header."""

    number: int
    heading: str
    meaning: Meaning
    example: str = ""

    @property
    def label(self) -> str:
        return self.heading or f"Column {self.number}"


@dataclass(frozen=True)
class Corrections:
    """What the author of a list says in place of the reader's guesses.

    `columns` gives a Meaning by heading or number, `lines` says whether a line stands for a person, and `people` gives
    a Status by name.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    lines: Mapping[int, bool] = field(default_factory=dict)
    people: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class PeopleList:
    everyone: tuple[Person, ...]
    left_out: tuple[LeftOut, ...] = ()
    columns: tuple[Column, ...] = ()
    row_notes: tuple[Note, ...] = ()

    @property
    def people(self) -> tuple[Person, ...]:
        """Those who play."""
        return self._with(Status.PLAYING)

    @property
    def reserves(self) -> tuple[Person, ...]:
        return self._with(Status.RESERVE)

    @property
    def out(self) -> tuple[Person, ...]:
        return self._with(Status.OUT)

    @property
    def notes(self) -> tuple[Note, ...]:
        """All that there is to say, for those who see only the people who play."""
        return capped(
            [
                *self.row_notes,
                *(line.note for line in self.left_out),
                *(Note(person.line, f"{quoted(person.name)} is a reserve.") for person in self.reserves),
                *(Note(person.line, f"{quoted(person.name)} is not playing.") for person in self.out),
            ]
        )

    def _with(self, status: Status) -> tuple[Person, ...]:
        return tuple(person for person in self.everyone if person.status is status)


def checked_name(name: str) -> str:
    if not name:
        raise RowError("The name is missing.")
    if len(name) > MAX_NAME_LENGTH:
        raise RowError(f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters.")
    return name


def split_tags(text: str) -> tuple[str, ...]:
    """Tags are in lower case, so that "Keeper" and "keeper" are spread as one."""
    words = text.lower().replace(";", ",").replace("#", ",").split(",")
    tags = tuple(dict.fromkeys(filter(None, map(str.strip, words))))
    if len(tags) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in tags):
        raise RowError(f"A person can have {MAX_TAGS} tags of up to {MAX_TAG_LENGTH} characters.")
    return tags
