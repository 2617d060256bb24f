"""Timing, and printing each figure beside its baseline and goal."""

import math
import time
from collections.abc import Callable, Iterable
from statistics import median

missed: list[str] = []


def milliseconds(work: Callable[[], object], repeats: int = 1, clock: Callable[[], float] = time.process_time) -> float:
    """The median of some runs: in processor time, which a busy machine disturbs least, unless given another clock."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(1000 * (clock() - start))
    return median(times)


def percentile(values: Iterable[float], percent: float) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def verdict(name: str, is_met: bool) -> str:
    if not is_met:
        missed.append(name)
    return "met" if is_met else "MISSED"


def report(name: str, figure: str, goal: str = "", is_met: bool = True, *, baseline: str = "") -> None:
    parts = [figure, baseline and f"baseline {baseline}", goal and f"goal {goal}: {verdict(name, is_met)}"]
    print(f"{name}: {'; '.join(filter(None, parts))}")


def report_time(name: str, figure: float, goal: float | None = None, *, baseline: str = "") -> None:
    """Both are in milliseconds."""
    is_met = goal is None or figure <= goal
    report(name, f"{figure:,.1f} ms", f"{goal:,} ms" if goal else "", is_met, baseline=baseline)
