"""What a reader has to say about its input."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rosters.files.person import PeopleList

MAX_MESSAGES = 50
MAX_QUOTED_LENGTH = 40


@dataclass(frozen=True)
class Note:
    line: int | None
    message: str

    def __str__(self) -> str:
        return self.message if self.line is None else f"Line {self.line}: {self.message}"


@dataclass(frozen=True)
class LeftOut:
    """A line that stands for nobody. `reason` says what it was taken for: "a title"."""

    line: int
    text: str
    reason: str

    @property
    def note(self) -> Note:
        return Note(self.line, f"{quoted(self.text)} was left out as {self.reason}.")


class ReadError(ValueError):
    """Input that its author can mend. `reading` holds what could be read, for a preview."""

    def __init__(
        self, problems: Iterable[Note], *, reading: "PeopleList | None" = None, has_repeated_names: bool = False
    ) -> None:
        self.problems = capped(problems)
        self.reading = reading
        self.people = reading.people if reading else ()
        self.has_repeated_names = has_repeated_names
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def because(cls, message: str, line: int | None = None) -> Self:
        return cls([Note(line, message)])


class RowError(ValueError):
    """A fault in one row. The reader adds the line and carries on."""


class AmbiguousNumberError(RowError):
    """A number that can be read in two ways."""


def capped(notes: Iterable[Note]) -> tuple[Note, ...]:
    """The first notes in line order, and a count of the rest."""
    ordered = sorted(notes, key=lambda note: note.line or 0)
    if len(ordered) > MAX_MESSAGES:
        ordered[MAX_MESSAGES:] = [Note(None, f"And {len(ordered) - MAX_MESSAGES:,} more.")]
    return tuple(ordered)


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= MAX_QUOTED_LENGTH else f"“{text[:MAX_QUOTED_LENGTH]}…”"
