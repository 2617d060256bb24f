"""Say when equal is not even: one team has stars and passengers, and the others are level."""

from collections.abc import Sequence

import numpy as np

from .ratings import Ratings
from .request import Entrant, Grouping

SMALLEST_TEAM = 3  # in balanced pairs the strongest always has the weakest
WIDER, WIDER_IN_THREES = 4, 8  # the team's standard deviation over the others'; three vary more by chance
AHEAD = 1.25  # its best player's lead over all of them, in standard deviations of everybody who plays
NOTICEABLE = 0.1  # its standard deviation, as a share of the mean rating


def top_heavy(entrants: Sequence[Entrant], teams: Grouping) -> int | None:
    """The team that has much the best player, and far more varied ratings than the rest. Usually there is none."""
    units = Ratings.of(entrants).units
    highest = max(units) or 1
    rated = [[units[person] / highest for person in team] for team in teams]
    top = max(range(len(teams)), key=lambda team: max(rated[team], default=0))
    own, rest = rated[top], [rating for team in rated[:top] + rated[top + 1 :] for rating in team]
    if min(len(own), len(rest)) < SMALLEST_TEAM:
        return None
    wider = WIDER_IN_THREES if len(rest) == SMALLEST_TEAM else WIDER
    is_varied = np.std(own) > max(wider * np.std(rest), NOTICEABLE * np.mean(own + rest))
    return top if is_varied and max(own) - max(rest) > AHEAD * np.std(own + rest) else None
