from random import Random

import pytest

from squads.engine.draws import plan_sizes
from squads.engine.draws.bounds import bound_of
from squads.engine.draws.budget import Budget
from squads.engine.draws.peeling import peel
from squads.engine.draws.problem import Best, Problem

STEPS = 10_000


def peeled(ratings, teams):
    problem = Problem.of(ratings, 1, plan_sizes(len(ratings), teams).teams, "average")
    bound, best, budget = bound_of(problem), Best(problem.beyond_any_gap), Budget(STEPS)
    peel(problem, bound, bound.gap, best, Random(0), budget)
    return best.teams, budget


@pytest.mark.parametrize(("people", "teams"), [(200, 40), (60, 10), (103, 14), (120, 10)])
def test_everybody_is_seated_and_each_team_has_one_star(people, teams):
    ratings = Random(people).sample(range(1000, 10_000), people)
    split, _ = peeled(ratings, teams)

    assert sorted(person for team in split for person in team) == list(range(people))
    assert tuple(sorted(map(len, split), reverse=True)) == plan_sizes(people, teams).teams
    assert sorted(max(ratings[person] for person in team) for team in split) == sorted(ratings)[-teams:]


@pytest.mark.parametrize("outlier", [700, 3300])
def test_an_outlier_whose_mates_must_all_come_from_the_far_end_is_seated_first(outlier):
    ratings = [outlier, *Random(0).choices(range(1600, 2400), k=199)]
    split, _ = peeled(ratings, 40)

    totals = [sum(ratings[person] for person in team) for team in split]
    assert sorted(person for team in split for person in team) == list(range(200))
    assert max(totals) - min(totals) == (sum(ratings) % 40 > 0)


def test_ratings_that_cannot_be_peeled_leave_every_step_to_the_other_searches():
    split, budget = peeled([10**6, *range(1000, 1099)], 20)

    assert (split, budget.left) == ([], STEPS)
