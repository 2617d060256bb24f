"""League of Legends roles and ranks as lists give them."""

import re

from rosters.common.ranks import parse_rank
from rosters.files import words

ROLES = ("top", "jungle", "mid", "bot", "support")
BETWEEN_ROLES = re.compile(r"[,;/|>&+]")
RANK_IN_A_LINE = re.compile(
    r"[ (-]{1,4}((?:iron|bronze|silver|gold|plat|platinum|emerald|diamond) ?(?:[1-4]|I{1,3}|IV))\b[ )-]*", re.IGNORECASE
)


def with_rank_apart(text: str) -> str:
    """The line "Ann Gold 2 mid" with commas round its rank, whose number is no rating."""
    return RANK_IN_A_LINE.sub(r", \1, ", text, count=1)


def read_roles(text: str) -> tuple[str, ...]:
    """The roles of "Mid" or "top/jg", and none unless all of it is roles."""
    text = text[: words.LONGEST_PHRASE]
    parts = BETWEEN_ROLES.split(text) if BETWEEN_ROLES.search(text) or words.which(text, *ROLES) else text.split()
    roles = [words.which(part, *ROLES) for part in parts if words.fold(part) not in ("", "fill")]
    return tuple(dict.fromkeys(role.upper() for role in roles if role)) if all(roles) else ()


def rank_or_none(text: str) -> int | None:
    """For text that may be anything: a lone "S" or "Di" is not taken for Silver or Diamond."""
    try:
        return parse_rank(text) if len(text) > 3 or text[-1:].isdecimal() else None
    except ValueError:
        return None
