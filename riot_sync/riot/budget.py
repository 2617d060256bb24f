"""Riot's rate limits, learnt from its headers. A scope is a route, or one method on a route."""

import re

from msgspec import Struct

SPARE_CALLS = 1  # left in every window, for the test of a new key
PAIR = re.compile(r"([0-9]{1,9}):([0-9]{1,6})")


class Window(Struct, array_like=True):
    limit: int
    used: int = 0
    closes: float = 0

    @property
    def allowance(self) -> int:
        return max(1, self.limit - SPARE_CALLS)


class Budget(Struct):
    windows: dict[str, dict[int, Window]] = {}  # by scope, then by length in seconds
    paused_until: dict[str, float] = {}

    def seconds_for(self, scope: str, calls: int, now: float) -> float:
        """How long until the last of that many calls may be made."""
        waits = [0, self.paused_until.get(scope, 0) - now]
        for seconds, window in self.windows.get(scope, {}).items():
            is_open = now < window.closes
            used, closes = (min(window.used, window.allowance), window.closes) if is_open else (0, now + seconds)
            if windows_filled := max(0, used + calls - 1) // window.allowance:
                waits.append(closes - now + (windows_filled - 1) * seconds)
        return max(waits)

    def is_tight(self, now: float) -> bool:
        windows = (window for scope in self.windows.values() for window in scope.values())
        return any(now < window.closes and 2 * window.used >= window.allowance for window in windows)

    def spend(self, scope: str, now: float) -> None:
        for seconds, window in self.windows.get(scope, {}).items():
            if now >= window.closes:
                window.used, window.closes = 0, now + seconds
            window.used += 1

    def observe(self, scope: str, limits: str, counts: str, now: float) -> None:
        """Take in a reply's headers, such as "20:1,100:120" and "1:1,37:120"."""
        known, counted = self.windows.get(scope, {}), by_seconds(counts)
        stated = {}
        for seconds, limit in by_seconds(limits).items():
            window = known.get(seconds) or Window(limit, used=1)
            count = counted.get(seconds, window.used)
            # Riot opened its window before this reply arrived, so timing ours from now cannot be too early.
            has_just_opened = window.used == 1 or count < window.used
            stated[seconds] = Window(limit, count, now + seconds if has_just_opened else window.closes)
        if stated:
            self.windows[scope] = stated

    def pause(self, scope: str, until: float) -> None:
        self.paused_until[scope] = until


def by_seconds(header: str) -> dict[int, int]:
    return {int(seconds): int(calls) for calls, seconds in PAIR.findall(header)}
