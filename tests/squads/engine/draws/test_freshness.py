from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import mean, pstdev, pvariance

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.draws import squared_pair_counts, weeks
from squads.engine.draws import Apart, DrawRequest, NotAlone, Pin, Reroll, Spread, Together, draw, plan_sizes

from .oracle import fewest_broken, gaps, holds, key, may_soften, request_for, tagged
from .strategies import requests


def results(request, count):
    return [trial.result for trial in weeks(request, count)]


def one_decimal(count, seed=1):
    random = Random(seed)
    return [random.randint(10, 100) / 10 for _ in range(count)]


@st.composite
def requests_with_history(pick):
    request = pick(requests(fewest_people=4, most_people=8, most_rules=3))
    count, teams, history = len(request.entrants), len(request.sizes.teams), []
    for _ in range(pick(st.integers(1, 4))):
        present = pick(st.permutations(range(count)))[pick(st.sampled_from([0, 0, 2])) :]
        history.append([present[team::teams] for team in range(teams)])
    return replace(request, history=history, balanced=pick(st.sampled_from([True, True, False])))


def even_splits(request):
    """The even splits that break the fewest rules, with their gaps."""
    every = gaps(request) if request.balanced else dict.fromkeys(gaps(request), 0)
    broken = {teams: fewest_broken(request, tuple(teams), request.rules) for teams in every}
    fewest = min(broken.values())
    kept = {teams: gap for teams, gap in every.items() if broken[teams] == fewest}
    rated = [Fraction(str(one.rating)) for one in request.entrants if one.rating is not None] or [0]
    variance = pvariance(rated + [mean(rated)] * (len(request.entrants) - len(rated)))
    heads = Fraction(len(request.entrants), len(request.sizes.teams)) if request.measure == "total" else 1
    best = min(kept.values())
    return {teams: gap for teams, gap in kept.items() if (10 * (gap - best) / heads) ** 2 <= variance}


@settings(max_examples=150)
@given(requests_with_history())
def test_a_small_draw_is_the_freshest_of_the_even_splits(request):
    even, result, used = even_splits(request), draw(request), set(map(key, request.history))
    assume(not may_soften(request, len(result.broken_rules)))

    def staleness(teams):
        return teams in used, squared_pair_counts([*request.history, teams])

    assert key(result.teams) in even
    assert staleness(key(result.teams)) == min(map(staleness, even))
    assert [broken.rule for broken in result.broken_rules] == [
        rule for rule in request.rules if not holds(rule, request, result.teams)
    ]
    assert len(result.broken_rules) == fewest_broken(request, result.teams, request.rules)
    if request.balanced and any(entrant.rating is not None for entrant in request.entrants):
        assert result.best_gap == result.lower_bound == float(min(even.values()))
        assert result.optimal == (even[key(result.teams)] == min(even.values()))
    else:
        assert result.best_gap is None


def test_without_history_nothing_is_given_up():
    result = draw(request_for(one_decimal(10)))

    assert (result.optimal, result.best_gap) == (True, None)


@pytest.mark.parametrize(("people", "teams"), [(17, 3), (24, 6), (24, 2)])
def test_nine_weeks_are_all_different_and_all_even(people, teams):
    ratings = one_decimal(people)
    first, *later = results(request_for(ratings, teams), 9)

    assert len({key(result.teams) for result in (first, *later)}) == 9
    for result in later:
        assert result.best_gap == first.gap <= result.gap <= first.gap + pstdev(ratings) / 10
        assert result.optimal == (result.gap == first.gap)


def test_a_used_split_comes_back_only_when_no_even_one_is_left():
    request = request_for([1, 2, 3, 4, 5, 6, 7, 8])
    played = Counter(key(result.teams) for result in results(request, 8))

    assert played == dict.fromkeys(even_splits(request), 2)


def test_a_large_draw_with_one_even_split_repeats_it():
    first, second = results(request_for(range(16), 8), 2)

    assert (key(second.teams), second.gap) == (key(first.teams), 0)


@pytest.mark.parametrize(("people", "teams", "count"), [(9, 3, 4), (36, 9, 4), (300, 60, 4)])
def test_an_unrated_group_meets_new_people_every_week(people, teams, count):
    games = [result.teams for result in results(request_for([None] * people, teams), count)]
    pairs = Counter(pair for game in games for team in game for pair in combinations(team, 2))

    assert max(pairs.values()) == 1


def test_a_large_fresh_draw_keeps_every_kind_of_rule():
    rules = [Together((10, 11)), Apart((12, 13, 14)), Pin(15, 2), Spread("keeper"), NotAlone("f")]
    request = DrawRequest(tagged({"keeper": 4, "f": 6, "m": 16}), plan_sizes(26, size=6, substitutes=True), rules)
    fresh = results(request, 5)

    assert all(holds(rule, request, result.teams) for result in fresh for rule in rules)
    assert len({key(result.teams) for result in fresh}) == 5


def test_of_equally_fresh_splits_the_one_with_like_spreads_is_taken():
    ratings = [10, 0, 9, 1, 5, 5, 4, 6]
    request = request_for(ratings, history=[[]])

    def unlike(teams):
        one, other = (pstdev(ratings[person] for person in team) for team in teams)
        return abs(one - other)

    chosen = {unlike(draw(replace(request, seed=seed)).teams) for seed in range(10)}
    assert chosen == {min(map(unlike, even_splits(request)))}
    assert max(map(unlike, even_splits(request))) > 3


def test_rerolls_go_through_the_even_splits_and_then_to_the_next_best():
    request = request_for([1, 2, 3, 4, 5, 6, 7, 8], history=[[[0, 1, 6, 7], [2, 3, 4, 5]]])
    shown = [draw(request)]
    for _ in range(4):
        shown.append(draw(replace(request, avoid=[result.teams for result in shown])))

    assert [result.reroll for result in shown] == [None, *[Reroll.EQUAL] * 3, Reroll.NONE_LEFT]
    assert key(shown[3].teams) == key(request.history[0])
    assert (shown[4].gap, shown[4].best_gap) == (0.5, 0)


def test_one_input_and_seed_give_one_answer():
    request = request_for(one_decimal(30), 5)

    assert results(request, 3) == results(request, 3)


@pytest.mark.parametrize("teams", [4, 10])
def test_the_short_search_of_a_large_fresh_draw_loses_little_of_the_allowance(teams):
    random = Random(teams)
    ratings = [random.uniform(1, 10) for _ in range(40)]
    plain = draw(request_for(ratings, teams))
    fresh = draw(request_for(ratings, teams, history=[plain.teams]))

    assert fresh.best_gap - plain.gap < pstdev(ratings) / 100
