"""Many fresh starts at once, for when exchanges alone are stuck. This finds splits and proves nothing.

Take one person out of every team and hand them back, the strongest to the team left weakest: no other way of handing
them back leaves a smaller squared error. Noise in that order, fading to nothing, lets each copy leave a poor pattern.
People only take the seats of others in the same spreads and blocks stay put, so the rules still hold.
"""

from random import Random

import numpy as np
from numpy.random import default_rng

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import Ints, Problem, Split
from squads.engine.draws.rules.layout import Layout

TEAMS_IN_ALL_COPIES = 1000
COPIES_KEPT = 10
FIRST_HEAT = 0.5  # in standard deviations of the weights
ROUND_STEPS = 40
ROWS_PER_STEP = 12


def anneal(problem: Problem, layout: Layout, teams: Split, random: Random, budget: Budget) -> list[Split]:
    """The closest few of the copies, closest first."""
    noise = default_rng(random.getrandbits(64))
    sizes, width = np.array([len(team) for team in teams]), problem.sizes[0]
    copies = max(1, TEAMS_IN_ALL_COPIES // len(teams))
    members = np.tile(np.array([[*team, -1][:width] for team in teams]).ravel(), copies)
    weights = np.array([*problem.weights, 0], float)
    totals = weights[members].reshape(copies, len(teams), width).sum(2)
    due = sizes * weights[:-1].mean() if problem.averaged else 0
    leverage = width / sizes if problem.averaged else 1  # the same error moves a smaller team's average further
    apart = _seat_kinds(layout, len(problem.weights)) * (8 * width * (weights.max() + 1))
    first_seats = np.arange(totals.size).reshape(totals.shape) * width
    first_rows = np.arange(copies)[:, None] * len(teams)
    cost = ROUND_STEPS + totals.size // ROWS_PER_STEP
    for heat in np.linspace(1, 0, max(budget.left // cost, 1)) ** 3 * weights[:-1].std() * FIRST_HEAT:
        budget.spend(cost)
        seats = first_seats + (noise.random(totals.shape) * sizes).astype(int)
        people = members[seats]
        surplus = (totals - due) * leverage - weights[people] + heat * noise.random(totals.shape)
        neediest = (apart[people] + surplus).argsort(kind="stable") + first_rows
        strongest = (apart[people] - weights[people]).argsort(kind="stable") + first_rows
        members[seats.take(neediest)] = people.take(strongest)
        totals += weights[members[seats]] - weights[people]
    gaps = np.ptp(totals / sizes if problem.averaged else totals, axis=1)
    closest = members.reshape(copies, len(teams), width)[gaps.argsort(kind="stable")[:COPIES_KEPT]]
    return [[team[:size] for team, size in zip(copy, sizes, strict=True)] for copy in closest.tolist()]


def _seat_kinds(layout: Layout, people: int) -> Ints:
    """A number for each person, the same for those who may take each other's seats."""
    numbers: dict[object, int] = {}
    kinds = (
        person if person in layout.block_of else tuple(layout.spreads_of.get(person, ())) for person in range(people)
    )
    return np.array([numbers.setdefault(kind, len(numbers)) for kind in kinds])
