from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations
from random import Random

import pytest

from squads.engine.draws import (
    Apart,
    Cause,
    DrawError,
    DrawRequest,
    Entrant,
    NotAlone,
    Pin,
    Spread,
    Together,
    plan_sizes,
)
from squads.engine.rounds import PastRound, RoundsRequest, plan_rounds


def request_for(people, size, rounds, rules=(), past=(), substitutes=False, rated=False, **options):
    random = Random(people)
    entrants = [
        Entrant(f"P{number}", random.randint(1, 99) if rated else None, frozenset(["keeper"] * (number % 4 == 0)))
        for number in range(people)
    ]
    sizes = plan_sizes(people, size=size, substitutes=substitutes)
    return RoundsRequest(DrawRequest(entrants, sizes, rules, **options), rounds, past)


def repeats_in(rounds):
    pairs = [pair for teams in rounds for team in teams for pair in combinations(sorted(team), 2)]
    return len(pairs) - len(set(pairs))


def squares_in(rounds):
    met = Counter(pair for teams in rounds for team in teams for pair in combinations(sorted(team), 2))
    return sum(count**2 for count in met.values())


def planned(*args, **options):
    request = request_for(*args, **options)
    plan = plan_rounds(request)
    past = [played.teams for played in request.past]
    assert len(plan.rounds) == request.rounds
    assert plan.repeats == repeats_in(past + [one.teams for one in plan.rounds]) - repeats_in(past)
    for one in plan.rounds:
        assert sorted(sum(one.teams, one.substitutes)) == list(range(len(request.draw.entrants)))
        assert sorted(map(len, one.teams)) == sorted(request.draw.sizes.teams)
    return plan


@pytest.mark.parametrize(
    "shape",
    [(15, 3, 7), (16, 4, 5), (32, 4, 8), (81, 9, 10), (36, 3, 3), (30, 4, 8), (20, 2, 19), (13, 2, 13), (4, 1, 2)],
)
def test_nobody_meets_twice_where_that_is_known_to_be_possible(shape):
    plan = planned(*shape)
    assert (plan.repeats, plan.optimal) == (0, True)


@pytest.mark.parametrize("shape", [(24, 4, 7), (28, 4, 9), (40, 4, 12)])
def test_symmetry_finds_plans_in_which_nearly_everyone_meets_once(shape):
    assert planned(*shape).repeats == 0


@pytest.mark.parametrize("rules", [(), [Together((0, 1))], [Apart((0, 1))]])
@pytest.mark.parametrize("shape", [(4, 2, 5), (5, 3, 3), (6, 3, 2), (6, 3, 4), (6, 2, 4), (7, 4, 3), (7, 3, 2)])
def test_small_plans_match_brute_force(shape, rules):
    people, size, rounds = shape
    teams = len(plan_sizes(people, size=size).teams)
    splits = {
        frozenset(frozenset(order[team::teams]) for team in range(teams)) for order in permutations(range(people))
    }
    for rule in rules:
        splits = {split for split in splits if any({0, 1} <= team for team in split) == isinstance(rule, Together)}
    plan = planned(*shape, rules)
    every_plan = list(combinations_with_replacement(splits, rounds))
    if plan.repeats != min(map(repeats_in, every_plan)):  # only by keeping some pairs together more often
        assert squares_in([one.teams for one in plan.rounds]) == min(map(squares_in, every_plan))
        assert not plan.optimal
    assert not any(one.broken_rules for one in plan.rounds)


def test_optimal_needs_a_proof():
    assert planned(4, 2, 5).optimal
    assert not planned(12, 3, 5).optimal  # counting allows five rounds without a repeat, but there are none


@pytest.mark.parametrize("people", [24, 26])
def test_rules_hold_in_every_round(people):
    rules = [Together((1, 2)), Together((3, 5)), Apart((6, 7, 9)), Pin(10, 2), Spread("keeper")]
    plan = planned(people, 4, 3, rules, substitutes=True, rated=True)
    assert not any(one.broken_rules for one in plan.rounds)
    assert plan.repeats == plan.repeats_by_rule > 0
    assert plan.optimal


def test_nobody_is_the_only_one_of_their_kind():
    for one in planned(24, 4, 3, [NotAlone("keeper")]).rounds:
        assert 1 not in [sum(person % 4 == 0 for person in team) for team in one.teams]


def test_the_bench_serves_the_rules():
    plan = planned(14, 4, 6, [Together((1, 2)), Pin(3, 0), Spread("keeper")], substitutes=True)
    assert not any(one.broken_rules for one in plan.rounds)
    assert (1, 2) in [one.substitutes for one in plan.rounds]


def test_a_rule_that_cannot_hold_is_reported():
    plan = planned(9, 3, 2, [Together((0, 1, 2, 3))])
    assert [one.broken_rules[0].reason.cause for one in plan.rounds] == [Cause.TOO_MANY_FOR_TEAM] * 2
    assert not plan.optimal


@pytest.mark.parametrize("shape", [(14, 4, 7), (9, 2, 9)])
def test_everyone_sits_out_once(shape):
    plan = planned(*shape, substitutes=True)
    assert sorted(person for one in plan.rounds for person in one.substitutes) == list(range(shape[0]))


def test_the_odd_team_is_shared():
    plan = planned(23, 4, 4)
    turns = Counter(person for one in plan.rounds for team in one.teams if len(team) == 3 for person in team)
    assert set(turns.values()) == {1}


def test_the_rest_is_planned_again_after_an_arrival():
    past = [PastRound(one.teams, one.substitutes) for one in planned(19, 3, 2, substitutes=True).rounds]
    plan = planned(20, 3, 3, past=past, substitutes=True)
    sat_out = [person for one in [*past, *plan.rounds] for person in one.substitutes]
    assert plan.repeats == 0
    assert len(set(sat_out)) == len(sat_out)


@pytest.mark.parametrize("shape", [(24, 4, 3), (28, 4, 7)])
def test_ratings_even_the_teams_without_costing_a_repeat(shape):
    even, blind = (planned(*shape, rated=True, balanced=balanced) for balanced in (True, False))
    assert even.repeats == 0
    assert sum(one.gap for one in even.rounds) < 0.7 * sum(one.gap for one in blind.rounds)


def test_one_seed_gives_one_plan():
    assert planned(12, 3, 3, seed=-5) == planned(12, 3, 3, seed=-5) != planned(12, 3, 3, seed=6)


@pytest.mark.parametrize(
    ("shape", "past", "message"),
    [
        ((8, 2, 0), (), "1 to 30 rounds"),
        ((501, 5, 2), (), "up to 500 people"),
        ((8, 2, 2), [PastRound([[0, 8]])], "not in the list"),
        ((8, 2, 2), [PastRound([[0, 1]], [1])], "twice"),
    ],
)
def test_bad_requests_are_refused(shape, past, message):
    with pytest.raises(DrawError, match=message):
        request_for(*shape, past=past)


@pytest.mark.parametrize("rated", [False, True])
@pytest.mark.parametrize(("people", "size", "rounds", "games"), [(28, 4, 4, 2), (10, 5, 2, 6), (15, 3, 4, 40)])
def test_recent_teams_are_steered_clear_of_at_no_cost_in_repeats(people, size, rounds, games, rated):
    random = Random(games)
    orders = [random.sample(range(people), people) for _ in range(games)]
    history = [[order[start : start + size] for start in range(0, people, size)] for order in orders]
    recent = Counter(pair for teams in history for team in teams for pair in combinations(sorted(team), 2))

    def staleness(plan):
        return sum(recent[pair] for one in plan.rounds for team in one.teams for pair in combinations(team, 2))

    plain, fresh = (plan_rounds(request_for(people, size, rounds, rated=rated, history=each)) for each in ((), history))
    assert fresh.repeats == plain.repeats
    assert staleness(fresh) < staleness(plain)
