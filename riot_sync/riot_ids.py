"""Riot IDs as forms and the API take them. The reading itself is in rosters.files."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError

from rosters.files.riot_ids import Mention, RiotId, scan_line

__all__ = ["MAX_TEXT_LENGTH", "RiotId", "parse_riot_id", "read_riot_ids"]

MAX_TEXT_LENGTH = 100_000


class Reading(NamedTuple):
    ids: list[RiotId]
    unread: list[str]


def parse_riot_id(text: str) -> RiotId:
    """Exactly one ID."""
    riot_id = RiotId.split(text)
    if not riot_id.is_valid:
        raise ValidationError("A Riot ID looks like Name#TAG: a name of up to 16 characters and a tag of up to 5.")
    return riot_id


def read_riot_ids(text: str) -> Reading:
    """Each ID once, in order, and whatever could not be read."""
    ids: dict[str, RiotId] = {}
    unread = []
    for piece, mention in scan(text):
        if mention:
            ids.setdefault(mention.riot_id.key, mention.riot_id)
        else:
            unread.append(piece)
    return Reading(list(ids.values()), unread)


def scan(text: str) -> Iterator[tuple[str, Mention | None]]:
    if len(text) > MAX_TEXT_LENGTH:
        raise ValidationError(f"That is too much text: paste {MAX_TEXT_LENGTH:,} characters at most.")
    for line in text.splitlines():
        yield from ((piece, mention if mention and mention.riot_id.tag else None) for piece, mention in scan_line(line))
