"""Ratings as exact whole numbers, so that no reported gap or proof rests on floating-point sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import lcm
from typing import Self

from .request import Entrant, Measure

LARGEST_DIVISOR = 1000


@dataclass(frozen=True, slots=True)
class Ratings:
    """A person's rating is `units[person] / denominator`. The unrated have the mean of the rated."""

    units: list[int]
    denominator: int

    @classmethod
    def of(cls, entrants: Sequence[Entrant], head_worth: float = 0) -> Self:
        """Everybody gains `head_worth`. If that is negative, nobody counts for less than nothing."""
        given = [entrant.rating for entrant in entrants if entrant.rating is not None]
        if not given:
            return cls([0] * len(entrants), 1)
        ratios = {rating: _as_meant(rating) for rating in {*given, head_worth}}
        denominator = lcm(*{below for _, below in ratios.values()}) * len(given)
        units = {rating: above * (denominator // below) for rating, (above, below) in ratios.items()}
        mean = sum(units[rating] for rating in given) // len(given)
        own = [mean if entrant.rating is None else units[entrant.rating] for entrant in entrants]
        return cls([max(unit + units[head_worth], 0) for unit in own] if head_worth else own, denominator)

    def values_and_gap(self, teams: Sequence[Sequence[int]], measure: Measure) -> tuple[tuple[float, ...], Fraction]:
        """Each team's average or total, and the exact gap. An empty team shows zero and is left out of the gap."""
        divisors = [len(team) if team and measure == "average" else 1 for team in teams]
        common = lcm(*set(divisors))
        totals = [sum(map(self.units.__getitem__, team)) for team in teams]
        values = [total * (common // divisor) for total, divisor in zip(totals, divisors, strict=True)]
        playing = [value for value, team in zip(values, teams, strict=True) if team]
        below = common * self.denominator
        return tuple(value / below for value in values), Fraction(max(playing) - min(playing), below)


def _as_meant(rating: float) -> tuple[int, int]:
    """The fraction that a float stands for: 0.1 is a tenth, and the mean 7.333333333333333 is 22 thirds."""
    if rating == int(rating) and abs(rating) < 2**53:
        return int(rating), 1
    above, below = Decimal(str(rating)).as_integer_ratio()
    if below > LARGEST_DIVISOR**2:
        simple = Fraction(above, below).limit_denominator(LARGEST_DIVISOR)
        if float(simple) == rating:
            return simple.as_integer_ratio()
    return above, below
