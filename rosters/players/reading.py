"""What was read from a list, for the panel beside its box, for REST and for commands. Needs no Django settings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from rosters.common.wording import counted
from rosters.files import Corrections, LeftOut, Meaning, Note, PeopleList, Person, ReadError, Status, read_people
from rosters.files.problems import capped

MAX_PEOPLE_SHOWN = 100
MAX_LINES_SHOWN = 50


class PersonRow(NamedTuple):
    person: Person
    details: list[str]


@dataclass(frozen=True)
class ListReading:
    """For templates/rosters/players/reading.html. With `problems`, the list is refused and `found` is a preview."""

    found: PeopleList
    problems: tuple[Note, ...] = ()
    has_repeats: bool = False
    is_corrected: bool = False

    meanings = tuple((meaning, meaning.label) for meaning in Meaning)

    @classmethod
    def of(cls, source: str | bytes, corrections: Corrections | None = None, **options: Any) -> Self:
        """Takes the options of `read_people`, and never raises."""
        is_corrected = corrections not in (None, Corrections())
        try:
            return cls(read_people(source, corrections=corrections, **options), is_corrected=is_corrected)
        except ReadError as error:
            return cls(error.reading or PeopleList(()), error.problems, error.has_repeated_names, is_corrected)

    @property
    def counts(self) -> str:
        statuses = Counter(person.status for person in self.found.everyone)
        playing, reserves = statuses[Status.PLAYING], statuses[Status.RESERVE]
        others = {
            "rated": sum(person.rating is not None for person in self.found.people),
            "reserve" if reserves == 1 else "reserves": reserves,
            "out": statuses[Status.OUT],
        }
        parts = [f"{count:,} {word}" for word, count in others.items() if count]
        return ", ".join([counted(playing, "person", "people"), *parts])

    @property
    def wants_a_look(self) -> bool:
        """A clean list keeps the panel folded."""
        return bool(self.found.left_out or self.found.row_notes or self.is_corrected)

    @property
    def notes(self) -> tuple[Note, ...]:
        return capped(self.found.row_notes)

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        return self.found.left_out[:MAX_LINES_SHOWN]

    @property
    def more_left_out(self) -> int:
        return len(self.found.left_out) - len(self.left_out)

    @cached_property
    def rows(self) -> list[PersonRow]:
        """In the list's order. Of a long list, those who have a note or do not play are shown before the rest."""
        noted = {note.line for note in self.found.row_notes}
        by_interest = sorted(self.found.everyone, key=lambda p: p.status is Status.PLAYING and p.line not in noted)
        return [PersonRow(p, _details(p)) for p in sorted(by_interest[:MAX_PEOPLE_SHOWN], key=lambda p: p.line)]

    @property
    def more_people(self) -> int:
        return len(self.found.everyone) - len(self.rows)


def reading_reply(found: PeopleList) -> dict[str, Any]:
    """What `ReadingSerializer` describes."""
    return {
        "columns": [{"number": c.number, "heading": c.heading, "meaning": c.meaning} for c in found.columns],
        "left_out": [{"line": each.line, "text": each.text, "reason": each.reason} for each in found.left_out],
        "reserves": [person.name for person in found.reserves],
        "out": [person.name for person in found.out],
    }


def _details(person: Person) -> list[str]:
    values = {value.lower() for _, value in person.attributes}
    return [
        *person.riot_ids,
        *(role.title() for role in (person.main_role, *person.other_roles) if role),
        *(f"#{tag}" for tag in person.tags if tag not in values),
        *(f"{heading}: {value}" for heading, value in person.attributes),
    ]
