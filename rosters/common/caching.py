"""Values worked out from a league's facts, kept in memory until `League.touch` says that the facts changed."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import Generic, TypeVar, TypeVarTuple

from cachetools import LRUCache

from rosters.common.waiting import PATIENCE_SECONDS, holding
from rosters.models import League, Membership, Player

VALUES_KEPT = 256  # by each function

Value = TypeVar("Value")
Keys = TypeVarTuple("Keys")

_stand_ins_used = ContextVar("stand_ins_used", default=0)


@dataclass
class _Slot(Generic[Value]):
    kept: tuple[str, Value] | None = None  # With the league's version.
    working: Lock = field(default_factory=Lock)
    patience_ends: float = 0.0


class LeagueCache(Generic[Value, *Keys]):
    """One caller works a value out and all share it, so nobody may change it. Further arguments each get their own.

    Callers who come meanwhile wait for it, but once the work has proved slow they get `StillWorking`.
    """

    def __init__(self, derive: Callable[[League, *Keys], Value]) -> None:
        self._derive = derive
        self._slots: LRUCache[tuple[object, ...], _Slot[Value]] = LRUCache(VALUES_KEPT)
        self._slots_lock = Lock()

    def __call__(self, league: League, *keys: *Keys) -> Value:
        slot, version = self._slot(league, *keys), league.version
        if (kept := slot.kept) and kept[0] == version:
            return kept[1]
        with holding(slot.working, slot.patience_ends - monotonic() if slot.patience_ends else PATIENCE_SECONDS):
            if (kept := slot.kept) and kept[0] == version:
                return kept[1]
            slot.patience_ends, stand_ins = monotonic() + PATIENCE_SECONDS, _stand_ins_used.get()
            try:
                value = self._derive(league, *keys)
            finally:
                slot.patience_ends = 0.0
            if _stand_ins_used.get() == stand_ins:
                slot.kept = version, value
                if keys:
                    self._drop_outdated(league)
            return value

    def last(self, league: League) -> Value | None:
        """What was last worked out, however outdated: for keeping the part of it that still holds."""
        kept = self._slot(league).kept
        return kept[1] if kept else None

    def stand_in(self, league: League) -> Value | None:
        """`last`, to be used as if it were current. Nothing that is derived from it will be kept."""
        _stand_ins_used.set(_stand_ins_used.get() + 1)
        return self.last(league)

    def clear(self) -> None:
        with self._slots_lock:
            self._slots.clear()

    def _drop_outdated(self, league: League) -> None:
        """What was kept for other arguments, which may never be asked for again."""
        with self._slots_lock:
            for key in [key for key in self._slots if key[0] == league.pk]:
                slot = self._slots[key]
                if slot.kept and slot.kept[0] != league.version and not slot.working.locked():
                    del self._slots[key]

    def _slot(self, league: League, *keys: object) -> _Slot[Value]:
        key = league.pk, *keys
        with self._slots_lock:
            return self._slots.get(key) or self._slots.setdefault(key, _Slot())


def per_league(derive: Callable[[League, *Keys], Value]) -> LeagueCache[Value, *Keys]:
    return LeagueCache(derive)


@per_league
def league_players(league: League) -> Sequence[Player]:
    """By name. They are for showing: load a player afresh to change them or to follow a relation."""
    return list(league.players.all())


def own_player(member: Membership) -> Player | None:
    """`member.player`, for showing."""
    return next((player for player in league_players(member.league) if player.user_id == member.user_id), None)
