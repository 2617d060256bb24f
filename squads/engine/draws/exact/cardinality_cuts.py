"""Rule out teams by counting heads, where fractions of teams would hide that the numbers do not add up.

Mark the people below some rating. A split shares them all out, so a team is of use only if the other
teams, each with a count that some listed team of its size has, can take exactly the rest of them.
"""

import numpy as np

from .meet_in_the_middle import MAX_UNITS, Candidates, TeamTable

COUNT_STEPS = 40
COUNTS = MAX_UNITS + 1  # from none to all


def can_add_up(table: TeamTable, listed: Candidates) -> Candidates:
    """The teams that pass the count at every rating."""
    problem = table.problem
    teams = [len(problem.sizes) - problem.large_teams, problem.large_teams]
    marked = 0
    for kind in sorted(table.kinds, key=lambda kind: kind.key)[:-1]:
        if not len(listed.masks):
            break
        marked |= table.fields[kind.first_bit]
        table.budget.spend(COUNT_STEPS + len(listed.masks) // 100)
        cells = (listed.facts[2] - problem.sizes[-1]) * COUNTS + np.bitwise_count(listed.masks & np.uint64(marked))
        offered = np.bincount(cells, minlength=2 * COUNTS).reshape(2, COUNTS) > 0
        counts = [row.nonzero()[0].tolist() for row in offered]
        for size in (0, 1):
            others = _sums(_sums(1, counts[size], teams[size] - 1), counts[1 - size], teams[1 - size])
            offered[size, counts[size]] = [others >> marked.bit_count() - count & 1 for count in counts[size]]
        if offered.sum() < sum(map(len, counts)):
            listed = listed.only(offered.take(cells).nonzero()[0])
    return listed


def _sums(sums: int, counts: list[int], teams: int) -> int:
    """Extend a set of sums, held as the bits of an integer, by any of the counts from each of so many teams."""
    for _ in range(teams):
        before, sums = sums, 0
        for count in counts:
            sums |= before << count
    return sums
