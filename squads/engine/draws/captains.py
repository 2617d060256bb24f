"""One captain for each team."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from .ratings import Ratings
from .request import Entrant
from .result import Draw


def captains(
    draw: Draw, entrants: Sequence[Entrant], how: Literal["random", "strongest"] = "random", seed: int = 0
) -> tuple[int | None, ...]:
    """Each team's captain, or None for a team emptied by hand. Ties for the strongest are settled by lot."""
    random = Random(f"captains {seed}")
    strength = Ratings.of(entrants).units if how == "strongest" else [0] * len(entrants)
    return tuple(max(random.sample(team, len(team)), key=strength.__getitem__, default=None) for team in draw.teams)
