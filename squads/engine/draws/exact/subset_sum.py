"""The exact search for two teams.

One team settles the other, and the gap is a V-shaped function of its total. So the teams with a total near the
bottom of the V are all the splits up to some gap, and the closest of them is the best there is. If one team has its
even share of a spread, so has the other, and no listed team leaves anyone alone on the other.
"""

from squads.engine.draws.problem import Best

from .meet_in_the_middle import TeamTable

MAX_TEAMS = 200_000


def search_two_teams(table: TeamTable, floor: int, best: Best) -> int:
    """Improve `best`, and return a gap that no new split is below. `floor` is one that is known already."""
    problem = table.problem
    own, other = (problem.factor(size) for size in problem.sizes)
    slope, middle = own + other, other * problem.total  # the gap is |slope * total - middle|
    floor = max(floor, int(abs(slope * table.nearest(problem.sizes[0], middle // slope) - middle).min()))
    if floor >= best.gap:
        return floor
    reach = best.gap - 1
    while True:
        matches = table.match(problem.sizes[0], -((reach - middle) // slope), (middle + reach) // slope)
        if len(matches) <= MAX_TEAMS or reach <= floor or table.budget.left <= 0:
            break
        reach = floor + (reach - floor) * MAX_TEAMS // (4 * len(matches))
    totals, masks = table.teams(matches, MAX_TEAMS)
    gaps = abs(slope * totals - middle)
    for index in gaps.argsort(kind="stable"):
        if best.offer(table.split([int(masks[index])]), int(gaps[index])):
            break
    return max(floor, min(best.gap, reach + 1)) if len(matches) <= MAX_TEAMS else floor
