"""Server time by the clock, from the WSGI call to the last byte, and the queries made meanwhile."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from django.db import connection

from benchmarks.calls import Call, fetch
from benchmarks.figures import percentile

TRANSACTION_CONTROL = ("BEGIN", "SAVEPOINT", "RELEASE", "ROLLBACK")

Result = TypeVar("Result")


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
        return f"{self.p50:8.1f}{self.p95:8.1f}{self.queries:5}"

    def add(self, work: Callable[[], Result]) -> Result:
        self.queries = 0
        with connection.execute_wrapper(self.count):
            began = time.perf_counter()
            result = work()
            self.times.append(1000 * (time.perf_counter() - began))
        return result

    def count(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.queries += not sql.startswith(TRANSACTION_CONTROL)
        return execute(sql, *rest)


def timing_of(prepare: Callable[[], Call], repeats: int) -> Timing:
    """After one call that is not counted, since the first also compiles templates."""
    fetch(prepare())
    timing = Timing()
    for _ in range(repeats):
        timing.add(partial(fetch, prepare()))
    return timing
