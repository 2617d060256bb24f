"""Rule out teams by counting heads, where fractions of teams would hide that the numbers do not add up.

Mark the people below some rating. A split shares them all out, so a team is of use only if the other
teams, each with a count that some listed team of its size has, can take exactly the rest of them.
"""

import numpy as np
from numpy.typing import NDArray

from .halves import MAX_UNITS, Halves, Masks
from .problem import Ints

COUNT_STEPS = 40


def can_add_up(halves: Halves, masks: Masks, sizes: Ints) -> NDArray[np.bool_]:
    """For each team, whether it passes the count at every rating."""
    problem = halves.problem
    teams = [len(problem.sizes) - problem.large_teams, problem.large_teams]
    larger = sizes - problem.sizes[-1]
    useful = np.ones(len(masks), bool)
    marked = 0
    for kind in sorted(halves.kinds, key=lambda kind: kind.key)[:-1]:
        if not useful.any():
            break
        marked |= halves.fields[kind.first_bit]
        halves.budget.spend(COUNT_STEPS + len(masks) // 100)
        heads = np.bitwise_count(masks & np.uint64(marked))
        offered = np.zeros((2, MAX_UNITS + 1), bool)
        offered[larger[useful], heads[useful]] = True
        counts = [row.nonzero()[0].tolist() for row in offered]
        for size in (0, 1):
            others = _sums(_sums(1, counts[size], teams[size] - 1), counts[1 - size], teams[1 - size])
            offered[size, counts[size]] = [others >> marked.bit_count() - count & 1 for count in counts[size]]
        useful &= offered[larger, heads]
    return useful


def _sums(sums: int, counts: list[int], teams: int) -> int:
    """Extend a set of sums, held as the bits of an integer, by any of the counts from each of so many teams."""
    for _ in range(teams):
        before, sums = sums, 0
        for count in counts:
            sums |= before << count
    return sums
