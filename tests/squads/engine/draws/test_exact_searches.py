"""In a whole draw the exchange search usually gets there first, so here the exact searches start from nothing."""

from random import Random

import pytest

from benchmarks.draws import clusters
from squads.engine.draws import draw, plan_sizes
from squads.engine.draws.budget import Budget
from squads.engine.draws.exact.bounds import bound_of
from squads.engine.draws.exact.branch_and_bound import search_many_teams
from squads.engine.draws.exact.cardinality_branching import by_plan
from squads.engine.draws.exact.iterative_deepening import search_windows
from squads.engine.draws.exact.linear_relaxation import relax
from squads.engine.draws.exact.meet_in_the_middle import TeamTable
from squads.engine.draws.exact.subset_sum import search_two_teams
from squads.engine.draws.problem import Best, Problem
from squads.engine.draws.rules.layout import Layout

from .oracle import gaps, request_for


def table_of(ratings, sizes, measure="total"):
    return TeamTable(Problem.of(ratings, 1, sizes, measure), Layout(), True, 2**17, Random(0), Budget(10**7))


def searched(search, ratings, sizes, measure):
    """The proven floor and the gap found, in ratings."""
    table = table_of(ratings, sizes, measure)
    problem, best = table.problem, Best(table.problem.beyond_any_gap)
    floor = search_two_teams(table, 0, best) if len(sizes) == 2 else search(table, bound_of(problem), 0, best)
    return floor * problem.unit, problem.gap(best.teams) * problem.unit


def clustered(random, people):
    scale = clusters(random)
    return [scale(random) for _ in range(people)]


@pytest.mark.parametrize("seed", range(60))
def test_an_exact_search_finds_and_proves_the_least_gap(seed):
    random = Random(seed)
    people, spread = random.randint(7, 9), random.choice([3, 50, 2000])
    ratings = [random.choice([0, 1000]) + random.randint(0, spread) for _ in range(people)]
    request = request_for(ratings, random.randint(2, 5), measure=random.choice(["average", "total"]))
    least = min(gaps(request).values())

    for search in (search_many_teams, search_windows):
        assert searched(search, ratings, request.sizes.teams, request.measure) == (least, least)


@pytest.mark.parametrize("seed", range(20))
def test_both_searches_agree_on_groups_too_large_for_brute_force(seed):
    random = Random(seed)
    ratings = [random.randint(1, 10) for _ in range(random.randint(15, 30))]
    sizes = plan_sizes(len(ratings), round(len(ratings) / random.uniform(2, 4))).teams
    measure = random.choice(["average", "total"])
    floor, gap = searched(search_windows, ratings, sizes, measure)

    assert searched(search_many_teams, ratings, sizes, measure) == (floor, gap) == (gap, gap)


@pytest.mark.parametrize("seed", range(40))
def test_neither_plans_nor_prices_rule_out_the_best_split(seed):
    random = Random(seed)
    ratings = clustered(random, 9)
    request = request_for(ratings, random.randint(3, 4), measure=random.choice(["average", "total"]))
    every, table = gaps(request), table_of(ratings, request.sizes.teams, request.measure)
    problem, best = table.problem, min(every, key=every.get)
    values = {sum(problem.weights[person] for person in team) * problem.factor(len(team)) for team in best}
    listed = table.within(min(values), max(values))
    parts = by_plan(table, listed, 10**6, table.budget)

    assert parts is None or any(values <= set(part.values.tolist()) for part in parts)
    assert not relax(table, listed.masks, table.everyone, len(best)).impossible
    assert searched(search_many_teams, ratings, problem.sizes, request.measure) == (every[best], every[best])


def test_teams_that_only_add_up_in_fractions_leave_no_plan():
    # Only like people pair up within these totals, and each cluster has an odd number.
    table = table_of([0, 1, 2, 1000, 1001, 1002], (2, 2, 2))
    listed = table.within(0, 2003)
    alike = listed.only((abs(listed.values - 1002) > 500).nonzero()[0])

    assert by_plan(table, alike, 100, table.budget) == []


@pytest.mark.parametrize(
    ("starts", "teams"),
    [({1380: 8, 4320: 10, 6480: 5}, 7), ({2650: 7, 4370: 11, 8860: 5}, 7), ({1200: 4, 1290: 5, 2660: 8, 6040: 1}, 3)],
)
def test_small_draws_with_clustered_ratings_are_proven(starts, teams):
    random = Random(0)
    ratings = [start + random.randint(0, 40) for start, count in starts.items() for _ in range(count)]

    assert draw(request_for(ratings, teams)).optimal


def test_two_teams_are_proven_when_very_many_splits_tie_far_from_even():
    # The hundreds add up to an odd number, and millions of splits share them out as well as can be.
    ratings = [*range(0, 2900, 100), 2901]

    assert searched(search_two_teams, ratings, (15, 15), "total") == (99, 99)


@pytest.mark.parametrize(("people", "teams"), [(66, 22), (80, 20)])
def test_just_too_many_people_for_the_exact_search_are_searched_in_parts(people, teams, monkeypatch):
    random = Random(people)
    request = request_for([random.randint(1000, 9999) for _ in range(people)], teams)
    in_parts = draw(request)
    monkeypatch.setattr("squads.engine.draws.search.MOST_FOR_PARTS", 0)

    assert sorted(sum(in_parts.teams, ())) == list(range(people))
    assert in_parts.lower_bound < in_parts.gap < draw(request).gap
