"""In a whole draw the exchange search usually gets there first, so here the exact searches start from nothing."""

from random import Random

import pytest

from squads.engine.draws import cover, many_teams
from squads.engine.draws.bounds import bound_of
from squads.engine.draws.budget import Budget
from squads.engine.draws.halves import Halves
from squads.engine.draws.layout import Layout
from squads.engine.draws.problem import Best, Problem
from squads.engine.draws.two_teams import search_two_teams

from .oracle import gaps, request_for


@pytest.mark.parametrize("seed", range(60))
def test_an_exact_search_finds_and_proves_the_least_gap(seed, monkeypatch):
    # Small groups are settled before cases are halved or prices are tried, unless both come early.
    monkeypatch.setattr(many_teams, "CASE_STEPS", 100)
    monkeypatch.setattr(cover, "STEPS_BEFORE_PRICING", -1)
    random = Random(seed)
    people, spread = random.randint(7, 9), random.choice([3, 50, 2000])
    ratings = [random.choice([0, 1000]) + random.randint(0, spread) for _ in range(people)]
    request = request_for(ratings, random.randint(2, 5), measure=random.choice(["average", "total"]))
    problem = Problem.of(ratings, 1, request.sizes.teams, request.measure)
    halves, best = Halves(problem, Layout(), True, 2**10, Budget(10**7)), Best(problem.beyond_any_gap)

    if len(problem.sizes) == 2:
        floor = search_two_teams(halves, 0, best)
    else:
        floor = many_teams.search_many_teams(halves, bound_of(problem), 0, best)

    assert floor * problem.unit == problem.gap(best.teams) * problem.unit == min(gaps(request).values())
