"""Find the closest split over every way of breaking the fewest rules, and keep account of what is proven."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from .budget import Budget
from .exact.bounds import bound_of
from .heuristics.greedy import deal_by_lot
from .problem import Best, Problem, Split, SplitKey
from .rules.conflicts import Compromise, Option
from .rules.layout import Group, Layout
from .search import ALWAYS_EXACT, FIRST_PATIENCE, ROOMY_SIZE, Search
from .tie_breaks import break_ties

SEARCH_STEPS = 320_000
PROOF_STEPS = 700_000  # a small group is owed a proof, even in the rare case where it is slow
UNRULED_STEPS = 150_000
TIE_STEPS, TIE_STEPS_PER_PERSON = 20_000, 25
REROLL_STEPS = 50_000
FRESH_STEPS_PER_PERSON = 1000  # a fresh draw gives away far more balance than a long search would add
# So many people in equal teams so large have exchanges to spare: a short search ends within a hair of the bound.
ROOMY_PEOPLE = 200
ROOMY_SHARE, ROOMY_TIE_SHARE = 1, 0.1  # steps, times the square of the people
TIGHT_PEOPLE = 96  # up to so many people in threes need more steps to stay ahead of pair swaps


@dataclass(frozen=True, slots=True)
class Balanced:
    teams: Split  # empty when no new split was found
    layout: Layout  # the rules that the teams keep
    floor: int  # no new split that breaks as few rules has a smaller gap


def balance_without_rules(problem: Problem, random: Random) -> Balanced:
    anyhow = Option(Layout(), deal_by_lot(len(problem.weights), len(problem.sizes), random))
    search = Search(problem, bound_of(problem), anyhow, Best(problem.beyond_any_gap), random)
    floor = search.run(search.bound.gap, Budget(min(UNRULED_STEPS, _steps_for(problem))))
    return Balanced(search.best.teams, Layout(), floor)


def balance(
    problem: Problem,
    compromise: Compromise,
    known_floor: int,
    shown: frozenset[SplitKey],
    to_equal: Option | None,
    tie_groups: list[Group],
    is_fresh: bool,
    random: Random,
) -> Balanced:
    """`to_equal` is the best split shown. If a fresh search falls short of it, its neighbours are tried."""
    bound, best = bound_of(problem), Best(problem.beyond_any_gap, shown)
    floor = max(known_floor, bound.gap)
    ruled = bool(compromise.options[0].layout.units)
    hurried = _is_roomy(problem.sizes) and not shown and not ruled
    tight = problem.sizes[0] == 3 and len(problem.weights) <= TIGHT_PEOPLE and not ruled
    steps = PROOF_STEPS if tight or len(problem.weights) <= ALWAYS_EXACT else SEARCH_STEPS
    if is_fresh and len(problem.weights) > ALWAYS_EXACT and len(problem.sizes) > 2:
        steps = min(steps, FRESH_STEPS_PER_PERSON * len(problem.weights))
    budget = Budget(_steps_for(problem) if hurried else steps)
    winner = Search(problem, bound, compromise.options[0], best, random)
    floors = []
    for tried, option in enumerate(compromise.options):
        search, before = replace(winner, option=option), best.gap
        floors.append(search.run(floor, budget.part(budget.left // (len(compromise.options) - tried))))
        winner = search if best.gap < before else winner
    if to_equal and min(floors) <= (goal := problem.gap(to_equal.teams)) < best.gap:
        search, before = replace(winner, option=to_equal), best.gap
        search.exchange_from(to_equal.teams, goal, FIRST_PATIENCE, Budget(REROLL_STEPS))
        winner = search if best.gap < before else winner
    if compromise.complete:
        floor = min(floors)
    if not best.teams:
        return Balanced([], Layout(), floor)
    tie_steps = TIE_STEPS + TIE_STEPS_PER_PERSON * len(problem.weights)
    if hurried:  # ties get only what the search left of their share
        spent = _steps_for(problem) - budget.left
        tie_steps = min(tie_steps, int(len(problem.weights) ** 2 * ROOMY_TIE_SHARE) - spent)
    teams = break_ties(winner, tie_groups, Budget(tie_steps))
    layout = winner.option.layout
    return Balanced(layout.in_order(teams, random), layout, floor)


def _is_roomy(sizes: Sequence[int]) -> bool:
    return sum(sizes) >= ROOMY_PEOPLE and min(sizes) == max(sizes) >= ROOMY_SIZE


def _steps_for(problem: Problem) -> int:
    """A roomy draw gets a share of the work that restarted pair swaps take, which grows with the square."""
    if not _is_roomy(problem.sizes):
        return SEARCH_STEPS
    return min(SEARCH_STEPS, len(problem.weights) ** 2 * ROOMY_SHARE)
