"""What counting proves about any plan, whatever its rules."""

from math import comb

import numpy as np

from .request import RoundsRequest
from .rules import Ints


def fewest_repeats(request: RoundsRequest, met: Ints) -> int:
    """Meetings beyond the pairs yet to meet are repeats. So are those in a team that outnumbers the teams before it."""
    sizes = request.draw.sizes
    unmet = int(np.count_nonzero(np.triu(met == 0, 1)))
    crowded = 0
    for size in sizes.teams:
        each, more = divmod(max(size - sizes.substitutes, 0), len(sizes.teams))
        crowded += more * comb(each + 1, 2) + (len(sizes.teams) - more) * comb(each, 2)
    return max(meetings_in_plan(request) - unmet, (request.rounds - 1) * crowded)


def meetings_in_plan(request: RoundsRequest) -> int:
    return request.rounds * sum(comb(size, 2) for size in request.draw.sizes.teams)


def least_squares(counts: Ints, added: int) -> int:
    """The least sum of squares once `added` is shared among the counts: fill up the lowest first."""
    counts = counts.copy()
    while added and len(counts):
        lowest = np.flatnonzero(counts == counts.min())[:added]
        counts[lowest] += 1
        added -= len(lowest)
    return int(counts @ counts)
