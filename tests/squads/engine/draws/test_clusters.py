from random import Random

import pytest

from benchmarks.draws import clusters
from squads.engine.draws import draw, many_teams
from squads.engine.draws.budget import Budget
from squads.engine.draws.clusters import by_plan
from squads.engine.draws.halves import Halves
from squads.engine.draws.layout import Layout
from squads.engine.draws.problem import Problem

from .oracle import gaps, request_for


def clustered(random, people):
    scale = clusters(random)
    return [scale(random) for _ in range(people)]


@pytest.mark.parametrize("seed", range(40))
def test_a_search_divided_at_every_chance_finds_and_proves_the_least_gap(seed, monkeypatch):
    monkeypatch.setattr(many_teams, "CASE_STEPS", 0)
    monkeypatch.setattr("squads.engine.draws.search.BRIEF_PATIENCE", 0)
    random = Random(seed)
    request = request_for(clustered(random, 9), random.randint(3, 4), measure=random.choice(["average", "total"]))

    result = draw(request)

    assert (result.gap, result.optimal) == (float(min(gaps(request).values())), True)


def test_teams_that_only_add_up_in_fractions_leave_no_plan():
    # Only like people pair up within these totals, and each cluster has an odd number.
    problem = Problem.of([0, 1, 2, 1000, 1001, 1002], 1, (2, 2, 2), "total")
    halves = Halves(problem, Layout(), True, 2**12, Random(0), Budget(10**6))
    listed = halves.within(0, 2003)
    alike = listed.only((abs(listed.values - 1002) > 500).nonzero()[0])

    assert by_plan(halves, alike, 100, halves.budget) == []


@pytest.mark.parametrize(
    ("starts", "teams"),
    [({1380: 8, 4320: 10, 6480: 5}, 7), ({2650: 7, 4370: 11, 8860: 5}, 7), ({1200: 4, 1290: 5, 2660: 8, 6040: 1}, 3)],
)
def test_small_draws_with_clustered_ratings_are_proven(starts, teams):
    random = Random(0)
    ratings = [start + random.randint(0, 40) for start, count in starts.items() for _ in range(count)]

    assert draw(request_for(ratings, teams)).optimal
