"""In a whole draw the exchange search usually gets there first, so here the exact searches start from nothing."""

from random import Random

import pytest

from squads.engine.draws import cover, draw, many_teams, plan_sizes, two_teams
from squads.engine.draws.bounds import bound_of
from squads.engine.draws.budget import Budget
from squads.engine.draws.halves import Halves
from squads.engine.draws.layout import Layout
from squads.engine.draws.problem import Best, Problem
from squads.engine.draws.two_teams import search_two_teams
from squads.engine.draws.windows import search_windows

from .oracle import gaps, request_for


def searched(search, ratings, sizes, measure):
    """The proven floor and the gap found, in ratings."""
    problem = Problem.of(ratings, 1, sizes, measure)
    halves, best = Halves(problem, Layout(), True, 2**12, Random(0), Budget(10**7)), Best(problem.beyond_any_gap)
    floor = search_two_teams(halves, 0, best) if len(sizes) == 2 else search(halves, bound_of(problem), 0, best)
    return floor * problem.unit, problem.gap(best.teams) * problem.unit


@pytest.mark.parametrize("seed", range(60))
def test_an_exact_search_finds_and_proves_the_least_gap(seed, monkeypatch):
    # Small groups are settled before cases are halved or prices are tried, unless both come early.
    monkeypatch.setattr(many_teams, "CASE_STEPS", 100)
    monkeypatch.setattr(cover, "STEPS_BEFORE_PRICING", -1)
    random = Random(seed)
    people, spread = random.randint(7, 9), random.choice([3, 50, 2000])
    ratings = [random.choice([0, 1000]) + random.randint(0, spread) for _ in range(people)]
    request = request_for(ratings, random.randint(2, 5), measure=random.choice(["average", "total"]))
    least = min(gaps(request).values())

    for search in (many_teams.search_many_teams, search_windows):
        assert searched(search, ratings, request.sizes.teams, request.measure) == (least, least)


@pytest.mark.parametrize("seed", range(20))
def test_windows_and_cases_agree_on_groups_too_large_for_brute_force(seed):
    random = Random(seed)
    ratings = [random.randint(1, 10) for _ in range(random.randint(15, 30))]
    sizes = plan_sizes(len(ratings), round(len(ratings) / random.uniform(2, 4))).teams
    measure = random.choice(["average", "total"])
    floor, gap = searched(search_windows, ratings, sizes, measure)

    assert searched(many_teams.search_many_teams, ratings, sizes, measure) == (floor, gap) == (gap, gap)


def test_two_teams_are_proven_when_very_many_splits_tie_far_from_even(monkeypatch):
    monkeypatch.setattr(two_teams, "MAX_TEAMS", 2)
    ratings = [0, 100, 200, 300, 400, 500, 600, 700, 800, 901]

    assert searched(search_two_teams, ratings, (5, 5), "total") == (99, 99)


def test_threes_just_too_many_to_list_gain_from_an_exact_search_of_most_of_them(monkeypatch):
    random = Random(0)
    request = request_for([round(random.gauss(1700, 250)) for _ in range(66)], 22)
    result = draw(request)
    monkeypatch.setattr("squads.engine.draws.search.PARTLY_EXACT", 0)
    without = draw(request)

    assert sorted(person for team in result.teams for person in team) == list(range(66))
    assert result.gap < without.gap
    assert result.lower_bound == without.lower_bound
