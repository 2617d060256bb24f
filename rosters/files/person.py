"""A person as a list describes them."""

from dataclasses import dataclass, field

from rosters.files.problems import Note, RowError, quoted

MAX_NAME_LENGTH = 80
MAX_TAG_LENGTH = 40
MAX_TAGS = 20


@dataclass(frozen=True)
class Person:
    name: str
    rating: float | None = None
    tags: tuple[str, ...] = ()
    line: int = field(default=0, compare=False)
    riot_ids: tuple[str, ...] = ()
    discord_id: str = ""
    main_role: str = ""
    rank_points: int | None = None


@dataclass(frozen=True)
class PeopleList:
    people: tuple[Person, ...]
    notes: tuple[Note, ...] = ()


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
