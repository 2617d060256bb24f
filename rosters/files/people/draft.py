"""A reading while it is being made."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rosters.files.cells import clean
from rosters.files.person import Status
from rosters.files.problems import LeftOut, Note, ReadError

MAX_PEOPLE = 5000
MAX_SHOWN_LENGTH = 200
TOO_MANY = f"The list has more than {MAX_PEOPLE:,} people, which is the limit."


@dataclass(slots=True)
class Entry:
    """A person whose rating is still text: that is read in the light of the whole list."""

    line: int
    name: str
    rating: str = ""
    tags: list[str] = field(default_factory=list)
    status: Status = Status.PLAYING
    riot_ids: tuple[str, ...] = ()
    discord_id: str = ""
    roles: tuple[str, ...] = ()  # the main one first, or "" in its place
    rank_points: int | None = None
    attributes: tuple[tuple[str, str], ...] = ()
    has_exported_rating: bool = False


@dataclass
class Draft:
    """`lines` holds the author's corrections, and `known` the league's names in lower case."""

    lines: Mapping[int, bool]
    known: frozenset[str]
    lol: bool
    ratings_matter: bool
    entries: list[Entry] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    _said: set[str] = field(default_factory=set)

    def add(self, entry: Entry) -> None:
        if len(self.entries) == MAX_PEOPLE:
            raise ReadError.because(TOO_MANY)
        self.entries.append(entry)

    def knows(self, name: str) -> bool:
        return name.casefold() in self.known

    def leaves_out(self, line: int, text: str, reason: str | None) -> bool:
        """Whether the line is left out: for the reason, if there is one, unless its author says otherwise."""
        if line in self.lines:
            reason = None if self.lines[line] else reason or "you asked"
        if reason:
            self.leave_out(line, text, reason)
        return bool(reason)

    def leave_out(self, line: int, text: str, reason: str) -> None:
        self.left_out.append(LeftOut(line, clean(text[:MAX_SHOWN_LENGTH].strip().replace("\t", ", ")), reason))

    def note(self, line: int | None, message: str, *, once: str = "") -> None:
        """Of the notes with the same `once`, only the first is kept."""
        if not once or once not in self._said:
            self._said.add(once)
            self.notes.append(Note(line, message))

    def doubt_rating(self, line: int, message: str) -> None:
        """Either reading could spoil balanced teams, and neither matters to random ones."""
        (self.problems if self.ratings_matter else self.notes).append(Note(line, message))
