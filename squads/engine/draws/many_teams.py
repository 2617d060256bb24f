"""The exact search for three or more teams: cover everybody with teams that lie inside the gap to beat.

Every split has a team at or below the bound's low and one at or above its high, which limits the teams that a closer
split can use. The splits are then divided into cases by the value of their highest team. A case that is not settled
quickly is halved, which leaves each half fewer teams to choose from.
"""

from contextlib import suppress

import numpy as np

from .bounds import Bound
from .budget import TooManyError
from .cover import Cover
from .halves import Halves
from .head_counts import can_add_up
from .prices import relax
from .problem import Best

CASE_STEPS = 3000
NARROWINGS = (8, 4, 2, 1)


def search_many_teams(halves: Halves, bound: Bound, floor: int, best: Best) -> int:
    """Improve `best`, and return a gap that no new split is below. `floor` is one that is known already.

    Narrow windows come first: they are far quicker to search, and each that holds no split raises the floor.
    """
    start, excess = floor, best.gap - floor
    with suppress(TooManyError):
        for narrowing in NARROWINGS:
            ceiling = min(best.gap, start + -(-excess // narrowing))
            if ceiling > floor:
                _search_below(ceiling, halves, bound, floor, best)
                floor = min(ceiling, best.gap)
    return floor


def _search_below(ceiling: int, halves: Halves, bound: Bound, floor: int, best: Best) -> None:
    listed = halves.within(bound.high - ceiling + 1, bound.low + ceiling - 1)
    cases = [np.array(sorted(set(listed.values[listed.values >= bound.high].tolist())))]
    while cases and (ceiling := min(ceiling, best.gap)) > floor:
        tops = cases.pop()
        tops = tops[tops < bound.low + ceiling]
        if not len(tops):
            continue
        if halves.budget.left <= 0:
            raise TooManyError
        candidates = can_add_up(halves, listed.between(tops[0] - ceiling + 1, tops[-1]))
        relaxed = relax(halves, candidates.masks, halves.everyone, len(halves.problem.sizes))
        if relaxed.impossible:
            continue
        budget = halves.budget.part(CASE_STEPS) if len(tops) > 1 else halves.budget
        try:
            Cover(halves, candidates, floor, ceiling, best, budget).search(bound.low, int(tops[0]), relaxed)
        except TooManyError:
            cases += reversed(np.array_split(tops, 2))
