"""Values worked out from a league's facts, kept in memory until `League.touch` says that the facts changed."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache

from rosters.models import League, Player

LEAGUES_KEPT = 128

Value = TypeVar("Value")


def per_league(derive: Callable[[League], Value]) -> Callable[[League], Value]:
    """The value is shared between requests, so callers must not change it."""
    return per_league_reusing(lambda league, outdated: derive(league))


def per_league_reusing(derive: Callable[[League, Value | None], Value]) -> Callable[[League], Value]:
    """`per_league` for costly values: `derive` also gets the outdated one, to keep what still holds."""
    return _kept(derive, attrgetter("version"))


def across_results(derive: Callable[[League], Value]) -> Callable[[League], Value]:
    """`per_league` for a value that no result can change."""
    return _kept(lambda league, outdated: derive(league), attrgetter("players_version"))


def _kept(
    derive: Callable[[League, Value | None], Value], version_of: Callable[[League], str]
) -> Callable[[League], Value]:
    kept: LRUCache[int, tuple[str, Value]] = LRUCache(LEAGUES_KEPT)
    lock = Lock()

    def current(league: League) -> Value:
        with lock:
            found = kept.get(league.pk)
        if found is None or found[0] != version_of(league):
            found = version_of(league), derive(league, found[1] if found else None)
            with lock:
                kept[league.pk] = found
        return found[1]

    return current


@across_results
def league_players(league: League) -> Sequence[Player]:
    """By name. They are for showing: load a player afresh to change them or to follow a relation."""
    return list(league.players.all())
