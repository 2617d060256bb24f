"""The exact search for three or more teams: cover everybody with teams that lie inside the gap to beat.

Every split has a team at or below the bound's low and one at or above its high, which limits the teams that a closer
split can use. The splits are then divided into cases by the value of their highest team. A case that is not settled
quickly is divided by plans or halved, which leaves each part fewer teams to choose from.
"""

from contextlib import suppress
from functools import partial

from squads.engine.draws.budget import TooManyError
from squads.engine.draws.problem import Best

from .bounds import Bound
from .cardinality_branching import by_plan
from .cardinality_cuts import can_add_up
from .exact_cover import Cover
from .linear_relaxation import relax
from .meet_in_the_middle import TeamTable

CASE_STEPS = 2000
# How many times as long a case's plans may be as its list, and the steps that finding them may take.
BEFORE_HALVING, AT_LAST = (0.9, 3000), (5, 20_000)
NARROWINGS = (8, 4, 2, 1)


def search_many_teams(table: TeamTable, bound: Bound, floor: int, best: Best) -> int:
    """Improve `best`, and return a gap that no new split is below. `floor` is one that is known already.

    Narrow windows come first: they are far quicker to search, and each that holds no split raises the floor.
    """
    start, excess = floor, best.gap - floor
    with suppress(TooManyError):
        for narrowing in NARROWINGS:
            ceiling = min(best.gap, start + -(-excess // narrowing))
            if ceiling > floor:
                _search_below(ceiling, table, bound, floor, best)
                floor = min(ceiling, best.gap)
    return floor


def _search_below(ceiling: int, table: TeamTable, bound: Bound, floor: int, best: Best) -> None:
    # Each case is a list of teams, and the least value that the highest team of a split has.
    cases = [(table.within(bound.high - ceiling + 1, bound.low + ceiling - 1), bound.high)]
    while cases and (ceiling := min(ceiling, best.gap)) > floor:
        if table.budget.left <= 0:
            raise TooManyError
        listed, top = cases.pop()
        listed = can_add_up(table, listed.between(top - ceiling + 1, bound.low + ceiling - 1))
        tops = sorted(set(listed.values[listed.values >= top].tolist()))
        if not tops:
            continue
        listed = listed.between(tops[0] - ceiling + 1, tops[-1])
        relaxed = relax(table, listed.masks, table.everyone, len(table.problem.sizes))
        if relaxed.impossible:
            continue
        half = len(tops) // 2
        cover = partial(Cover, table, listed, floor, ceiling, best)
        with suppress(TooManyError):
            cover(table.budget.part(CASE_STEPS)).search(bound.low, tops[0], relaxed)
            continue
        growth, steps = BEFORE_HALVING if half else AT_LAST
        if (parts := by_plan(table, listed, growth * len(listed.masks), table.budget.part(steps))) is not None:
            cases += [(part, tops[0]) for part in parts]
        elif half:
            cases += [(listed, tops[half]), (listed.between(0, tops[half - 1]), tops[0])]
        else:
            cover(table.budget).search(bound.low, tops[0], relaxed)
