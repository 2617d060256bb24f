"""Values worked out from a league's facts, kept in memory until `League.touch` says that the facts changed."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache

from rosters.models import League

LEAGUES_KEPT = 128

Value = TypeVar("Value")


def per_league(derive: Callable[[League], Value]) -> Callable[[League], Value]:
    """The value is shared between requests, so callers must not change it."""
    kept: LRUCache[int, tuple[str, Value]] = LRUCache(LEAGUES_KEPT)
    lock = Lock()

    @wraps(derive)
    def current(league: League) -> Value:
        with lock:
            found = kept.get(league.pk)
        if found is None or found[0] != league.version:
            found = league.version, derive(league)
            with lock:
                kept[league.pk] = found
        return found[1]

    return current
