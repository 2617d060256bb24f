"""The exact search for three or more teams: cover everybody with teams that lie inside the gap to beat.

Every split has a team at or below the bound's low and one at or above its high, which limits the teams that a closer
split can use. The splits are then divided into cases by the value of their highest team. A case that is not settled
quickly is halved, which leaves each half fewer teams to choose from.
"""

from contextlib import suppress

import numpy as np

from .bounds import Bound
from .cover import Candidates, Cover, Rest
from .halves import Halves, TooManyError
from .head_counts import can_add_up
from .prices import cannot_cover
from .problem import Best

MAX_TEAMS = 1_000_000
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
    problem = halves.problem
    everyone = Rest(halves.everyone, len(problem.sizes), len(problem.weights), problem.total, bound.low, bound.high)
    listed = _teams_within(bound.high - ceiling + 1, bound.low + ceiling - 1, halves)
    cases = [np.array(sorted(set(listed.values[listed.values >= bound.high].tolist())))]
    while cases and (ceiling := min(ceiling, best.gap)) > floor:
        tops = cases.pop()
        tops = tops[tops < bound.low + ceiling]
        if not len(tops):
            continue
        if halves.budget.left <= 0:
            raise TooManyError
        halves.budget.spend(len(listed.masks) // 100)
        candidates = listed.only(((listed.values > tops[0] - ceiling) & (listed.values <= tops[-1])).nonzero()[0])
        candidates = candidates.only(can_add_up(halves, candidates.masks, candidates.facts[2]).nonzero()[0])
        if cannot_cover(halves, candidates.masks, everyone.units, everyone.teams):
            continue
        budget = halves.budget.part(CASE_STEPS) if len(tops) > 1 else halves.budget
        try:
            Cover(halves, floor, ceiling, best, budget).search(everyone._replace(high=int(tops[0])), candidates)
        except TooManyError:
            cases += reversed(np.array_split(tops, 2))


def _teams_within(low: int, high: int, halves: Halves) -> Candidates:
    masks, facts = [], []
    for size in sorted(set(halves.problem.sizes)):
        matches = halves.match(size, *halves.problem.totals_within(low, high, size))
        if len(matches) > MAX_TEAMS:
            raise TooManyError
        totals, teams = halves.teams(matches, MAX_TEAMS)
        masks.append(teams)
        facts.append(np.stack([totals * halves.problem.factor(size), totals, np.full_like(totals, size)]))
    return Candidates(np.concatenate(masks), np.concatenate(facts, axis=1))
