"""Server time by the clock, from the WSGI call to the last byte, and the queries made meanwhile."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import connection

from benchmarks.calls import Call, fetch
from benchmarks.figures import milliseconds, percentile


@dataclass
class Timing:
    times: list[float] = field(default_factory=list)
    queries: int = 0  # of the last call

    @property
    def p50(self) -> float:
        return percentile(self.times, 50)

    @property
    def p95(self) -> float:
        return percentile(self.times, 95)

    def __str__(self) -> str:
        return f"{self.p50:7.1f}{self.p95:7.1f}{self.queries:4}"

    def add(self, call: Call) -> None:
        self.queries = 0
        with connection.execute_wrapper(self.count):
            self.times.append(milliseconds(partial(fetch, call), clock=time.perf_counter))

    def count(self, execute: Callable[..., Any], *query: Any) -> Any:
        self.queries += 1
        return execute(*query)


def timing_of(prepare: Callable[[], Call], repeats: int) -> Timing:
    """After one call that is not counted, since the first also compiles templates."""
    fetch(prepare())
    timing = Timing()
    for _ in range(repeats):
        timing.add(prepare())
    return timing
