"""Attributes and positions, both of which are kept among a person's tags: "gender: f", "keeper"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from rosters.files import words
from rosters.files.person import MAX_TAG_LENGTH, MAX_TAGS, Person

BETWEEN = ": "
MAX_ATTRIBUTE_LENGTH = 20
TAG_BREAKS = re.compile(r"[\s,;:#]+")
KEEPER = "keeper"


def attribute_name(heading: str) -> str:
    return _plain(heading)[:MAX_ATTRIBUTE_LENGTH].rstrip()


def attribute_tag(heading: str, value: str) -> str:
    return f"{attribute_name(heading)}{BETWEEN}{_plain(value)}"[:MAX_TAG_LENGTH].rstrip()


def all_tags(person: Person) -> tuple[str, ...]:
    """The person's own tags, and one for each of their attributes."""
    attributes = (attribute_tag(heading, value) for heading, value in person.attributes if _plain(value))
    return tuple(dict.fromkeys([*person.tags, *attributes]))[:MAX_TAGS]


def attributes_in(people_tags: Iterable[Iterable[str]]) -> dict[str, Counter[str]]:
    """For each attribute, in alphabetical order, how many people have each of its tags."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tag, count in sorted(Counter(tag for tags in people_tags for tag in tags).items()):
        name, _, value = tag.partition(BETWEEN)
        if name and value:
            found[name][tag] = count
    return dict(found)


@lru_cache(maxsize=1024)
def positions_in(tags: frozenset[str]) -> tuple[str, ...]:
    """The positions on a pitch or court that these tags name. Every word for a goalkeeper gives "keeper"."""
    named = {tag for tag in tags if words.which(tag, "positions") and tag != "captain"}
    for heading, _, value in (tag.partition(BETWEEN) for tag in tags):
        if value and words.which(heading, "position") and not named.intersection(value.split()):
            named.update(filter(None, map(str.strip, value.split("/"))))
    return tuple(sorted({KEEPER if words.which(position, "keepers") else position for position in named}))


def _plain(text: str) -> str:
    return TAG_BREAKS.sub(" ", text.lower()).strip()
