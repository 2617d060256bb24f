"""The geometry of a chart over time; parts/chart.html draws it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple, TypeVar

from django.utils import timezone

WIDTH, HEIGHT = 360, 150
TOP, BOTTOM = 8, 22
CHARACTER_WIDTH = 6.5
MAX_POINTS = 120
MAX_STEPS = 4

Point = TypeVar("Point")


class Reading(NamedTuple):
    at: datetime
    value: float
    margin: float = 0


@dataclass(frozen=True)
class Chart:
    description: str
    rules: list[tuple[float, str]]
    curve: str
    band: str
    end: tuple[float, float]
    first_day: date
    last_day: date
    left: int
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(title: str, readings: Sequence[Reading], label: Callable[[float], str], step: float) -> Chart | None:
    """Readings come oldest first. The grid's lines fall on multiples of `step`."""
    if not readings:
        return None
    readings = thinned(readings)
    first, last = readings[0], readings[-1]
    levels = grid_levels(min(r.value - r.margin for r in readings), max(r.value + r.margin for r in readings), step)
    left = round(CHARACTER_WIDTH * max(len(label(level)) for level in levels)) + 8

    def x(at: datetime) -> float:
        share = (at - first.at) / (last.at - first.at) if last.at > first.at else 0.5
        return round(left + share * (WIDTH - left), 1)

    def y(value: float) -> float:
        return round(TOP + (levels[-1] - value) / (levels[-1] - levels[0]) * (HEIGHT - TOP - BOTTOM), 1)

    def points(along: Sequence[Reading], margins: int) -> str:
        return " ".join(f"{x(r.at)},{y(r.value + margins * r.margin)}" for r in along)

    return Chart(
        description=f"{title}: from {label(first.value)} to {label(last.value)}",
        rules=[(y(level), label(level)) for level in levels],
        curve=points(readings, 0),
        band=f"{points(readings, 1)} {points(readings[::-1], -1)}" if last.margin else "",
        end=(x(last.at), y(last.value)),
        first_day=timezone.localdate(first.at),
        last_day=timezone.localdate(last.at),
        left=left,
    )


def thinned(points: Sequence[Point]) -> list[Point]:
    """The first, and up to MAX_POINTS evenly spaced others that end with the latest."""
    stride = max(1, math.ceil((len(points) - 1) / MAX_POINTS))
    return [points[0], *points[:0:-stride][::-1]]


def grid_levels(lowest: float, highest: float, step: float) -> list[float]:
    step *= max(1, math.ceil((highest - lowest) / step / MAX_STEPS))
    bottom = math.floor(lowest / step)
    top = max(math.ceil(highest / step), bottom + 1)
    return [step * multiple for multiple in range(bottom, top + 1)]
