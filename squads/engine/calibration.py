"""How well odds matched results. Odds and outcomes are team A's: 1 for a win, 0 for a loss, 0.5 for a tie."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

COIN_LOG_LOSS = math.log(2)
SMALLEST_CHANCE = 1e-12
# Odds this near to a half differ from it by rounding alone.
EVEN_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Bin:
    """The games whose favourite had odds from `low` to `high`: their mean odds, and the share that it won."""

    low: float
    high: float
    games: int
    predicted: float
    observed: float


def log_loss(odds: Sequence[float], outcomes: Sequence[float]) -> float | None:
    """The mean surprise at the results, or None without any. Lower is better."""
    losses = [
        -outcome * math.log(max(chance, SMALLEST_CHANCE)) - (1 - outcome) * math.log(max(1 - chance, SMALLEST_CHANCE))
        for chance, outcome in zip(odds, outcomes, strict=True)
    ]
    return fmean(losses) if losses else None


def accuracy(odds: Sequence[float], outcomes: Sequence[float]) -> float | None:
    """The share of games with a winner that the favourite won, or None without any. Even odds count as half right."""
    calls = [
        _for_favourite(chance, outcome)[1] for chance, outcome in zip(odds, outcomes, strict=True) if outcome != 0.5
    ]
    return fmean(calls) if calls else None


def calibration_bins(odds: Sequence[float], outcomes: Sequence[float], count: int = 5) -> list[Bin]:
    """The range from 50% to 100% in `count` equal parts, less those without a game."""
    width = 0.5 / count
    groups: dict[int, list[tuple[float, float]]] = {}
    for chance, outcome in map(_for_favourite, odds, outcomes):
        place = min(int((chance - 0.5 + EVEN_TOLERANCE) / width), count - 1)
        groups.setdefault(place, []).append((chance, outcome))
    return [
        Bin(
            low=0.5 + place * width,
            high=0.5 + (place + 1) * width,
            games=len(games),
            predicted=fmean(chance for chance, _ in games),
            observed=fmean(outcome for _, outcome in games),
        )
        for place, games in sorted(groups.items())
    ]


def _for_favourite(chance: float, outcome: float) -> tuple[float, float]:
    if abs(chance - 0.5) < EVEN_TOLERANCE:
        return 0.5, 0.5
    return (chance, outcome) if chance > 0.5 else (1 - chance, 1 - outcome)
