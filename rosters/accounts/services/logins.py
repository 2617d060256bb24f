"""The limit on guessing passwords. Only wrong tries stay counted, so a room full of friends can all log in."""

from django.conf import settings
from rest_framework.exceptions import Throttled

from rosters.common import limits

# How many people's worth of wrong tries one address may make, or one username may receive.
CROWD = 5


def counters(visitor: str, username: str) -> tuple[str, str, str]:
    name = username.casefold()
    return f"from {visitor} at {name}", f"from {visitor}", f"at {name}"


def count_try(visitor: str, username: str) -> None:
    allowed, _ = settings.RATE_LIMITS["login"]
    own, from_address, at_username = (limits.count("login", who) for who in counters(visitor, username))
    # A besieged username still takes one try from each address, so strangers cannot lock its user out.
    is_besieged = at_username > CROWD * allowed
    if own > (1 if is_besieged else allowed) or from_address > CROWD * allowed:
        raise Throttled(limits.seconds_left("login"))


def forgive_try(visitor: str, username: str) -> None:
    for who in counters(visitor, username):
        limits.refund("login", who)
