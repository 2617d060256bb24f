"""Choose the method for a fresh draw, and give the swap search its starts."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from squads.engine.draws.budget import Budget
from squads.engine.draws.exact.bounds import bound_of
from squads.engine.draws.problem import Best, Split, split_key
from squads.engine.draws.rules.backtracking import place
from squads.engine.draws.rules.conflicts import Option
from squads.engine.draws.rules.constraints import split_of
from squads.engine.draws.search import Search

from .enumeration import can_enumerate, offer_every_split
from .ranking import Freshest
from .swap_search import SwapSearch

START_STEPS, SWAP_STEPS = 160_000, 160_000
MOST_STARTS, PEOPLE_IN_ALL_STARTS = 8, 200


def freshest_split(freshest: Freshest, even: Option, options: Sequence[Option], random: Random) -> Split:
    """`even` is an even split that has not been shown, and `options` are the ways to break the fewest rules."""
    if can_enumerate(freshest.problem.sizes):
        offer_every_split(freshest, [even.layout, *(option.layout for option in options)], random)
    else:
        starts = [even, *_unused_starts(freshest, options, random)]
        for start in starts:
            SwapSearch(freshest, start, random).run(Budget(SWAP_STEPS // len(starts)))
    return freshest.layout.in_order(split_of(freshest.team_of), random)


def _unused_starts(freshest: Freshest, options: Sequence[Option], random: Random) -> list[Option]:
    """Swaps cannot move a block, or reach every even split, so the balancing search finds others to start from."""
    problem, stale, starts = freshest.problem, freshest.stale, []
    bound, budget = bound_of(problem), Budget(START_STEPS)
    for option in islice(cycle(options), min(MOST_STARTS, 1 + PEOPLE_IN_ALL_STARTS // len(problem.weights))):
        if budget.left <= 0:
            break
        placement = place(option.layout, problem.sizes, random, budget.part(budget.left // 4))
        seating = placement.filled(problem.sizes, random) if placement.complete else option.teams
        found = Best(freshest.limit + 1, stale)
        if not found.offer(seating, problem.gap(seating)):
            Search(problem, bound, Option(option.layout, seating), found, random).run(freshest.limit, budget)
        if found.teams:
            starts.append(Option(option.layout, found.teams))
            stale |= {split_key(found.teams)}
    return starts
