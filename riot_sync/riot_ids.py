"""Riot IDs as forms and the API take them. The reading itself is in rosters.files."""

from django.core.exceptions import ValidationError

from rosters.files.riot_ids import RiotId

__all__ = ["MAX_TEXT_LENGTH", "RiotId", "parse_riot_id"]

MAX_TEXT_LENGTH = 100_000


def parse_riot_id(text: str) -> RiotId:
    """Exactly one ID."""
    riot_id = RiotId.split(text)
    if not riot_id.is_valid:
        raise ValidationError("A Riot ID looks like Name#TAG: a name of up to 16 characters and a tag of up to 5.")
    return riot_id
