from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from squads.engine.draws import (
    Apart,
    Cause,
    DrawRequest,
    NotAlone,
    Pin,
    Sizes,
    Spread,
    Together,
    captains,
    draw,
    evaluate,
    plan_sizes,
)

from .oracle import fewest_broken, gaps, holds, key, may_soften, splits, tagged
from .strategies import requests


def five_a_side(*rules, people=14, keepers=2, reserves=(), **options):
    """The keepers come first."""
    sizes = plan_sizes(people, size=5, substitutes=True, reserves=len(reserves))
    entrants = tagged({"keeper": keepers, "outfield": people - keepers})
    return DrawRequest(entrants, sizes, rules, reserves=reserves, **options)


def draws(request, count=40):
    return [draw(replace(request, seed=seed)) for seed in range(count)]


def causes(result):
    return [broken.reason.cause for broken in result.broken_rules]


@pytest.mark.parametrize("balanced", [True, False])
@pytest.mark.parametrize("keepers", [2, 3])
def test_each_side_has_a_keeper(keepers, balanced):
    for result in draws(five_a_side(Spread("keeper"), keepers=keepers, balanced=balanced)):
        assert all(min(team) < keepers for team in result.teams)
        assert (result.broken_rules, result.rules_proven) == ((), True)


def test_a_group_plays_or_sits_out_together():
    results = draws(five_a_side(Together((3, 4, 5))))

    assert {len({3, 4, 5}.intersection(result.substitutes)) for result in results} == {0, 3}
    assert not any(result.broken_rules for result in results)


def test_the_pinned_and_the_captains_play():
    request = five_a_side(Pin(7, 1))
    for result in draws(request):
        assert 7 in result.teams[1]
        assert set(captains(result, request.entrants, "strongest")).isdisjoint(result.substitutes)


@pytest.mark.parametrize("rules", [[Apart((0, 1, 2))], [Apart((0, 1)), Apart((1, 2)), Apart((0, 2))]])
def test_one_of_three_who_must_be_apart_sits_out(rules):
    results = draws(five_a_side(*rules, people=11))

    assert {result.substitutes for result in results} == {(0,), (1,), (2,)}
    assert not any(result.broken_rules for result in results)


def test_two_of_a_kind_play_or_sit_out_together():
    results = draws(five_a_side(NotAlone("keeper")))

    assert {len({0, 1}.intersection(result.substitutes)) for result in results} == {0, 2}


def test_the_only_one_of_a_kind_is_not_benched_for_it():
    results = draws(five_a_side(NotAlone("keeper"), keepers=1, people=11))

    assert sum(result.substitutes == (0,) for result in results) < 10
    assert all(causes(result) == [Cause.ONLY_ONE] for result in results if result.substitutes != (0,))


def test_the_lot_is_fair_to_everyone_whom_the_rules_do_not_need():
    request = five_a_side(Spread("keeper"), Together((2, 3)), Apart((4, 5)), balanced=False)
    rests = Counter(person for result in draws(request, 600) for person in result.substitutes)

    assert sorted(rests) == list(range(2, 14))
    assert all(150 <= count <= 250 for count in rests.values())  # 200 each


def test_a_rule_that_the_bench_must_break_says_why():
    result = draw(DrawRequest(tagged({"a": 5}), Sizes((2, 2), 1), [Together((0, 1)), Together((2, 3)), Pin(4, 0)]))

    assert (causes(result), result.rules_proven) == ([Cause.SITS_OUT], True)


def test_a_large_bench_serves_many_rules():
    random = Random(1)
    people = random.sample(range(60, 599), 300)
    rules = [Spread("keeper"), *(Together(tuple(people[start : start + 3])) for start in range(0, 300, 3))]
    request = DrawRequest(tagged({"keeper": 5, "outfield": 594}), plan_sizes(599, size=100, substitutes=True), rules)
    result = draw(request)

    assert all(holds(rule, request, result.teams) for rule in rules)


def test_a_reroll_keeps_the_bench_unless_a_new_rule_needs_someone():
    request = five_a_side(Spread("keeper"), Together((2, 3)))
    first = draw(request)
    again = replace(request, avoid=[first.teams], seed=1)
    needed = max(first.substitutes)

    assert draw(again).substitutes == first.substitutes
    assert needed in draw(replace(again, rules=[Pin(needed, 0)])).teams[0]


def test_a_keeper_benched_by_hand_breaks_the_rule():
    result = evaluate(five_a_side(Spread("keeper")), [[0, 2, 3, 4, 5], [6, 7, 8, 9, 10]])

    assert (causes(result), result.optimal) == ([Cause.BY_HAND], False)


class TestReserves:
    def test_the_first_listed_are_called_up_first(self):
        assert {result.substitutes for result in draws(five_a_side(people=12, reserves=(5, 11, 0, 7)))} == {(0, 7)}

    def test_they_sit_out_before_anybody_else(self):
        benches = {result.substitutes for result in draws(five_a_side(people=13, reserves=(11, 12)))}
        assert {bench[1:] for bench in benches} == {(11, 12)}
        assert len(benches) > 5

    def test_a_tag_does_not_call_one_up(self):
        result = draw(five_a_side(Spread("keeper"), people=11, reserves=(0,)))
        assert (result.substitutes, result.broken_rules) == ((0,), ())

    @pytest.mark.parametrize("balanced", [True, False])
    def test_a_rule_that_names_one_is_broken_and_holds_for_those_who_play(self, balanced):
        for result in draws(five_a_side(Together((0, 1, 10)), people=11, reserves=(10,), balanced=balanced), 10):
            assert [broken.reason.text for broken in result.broken_rules] == ["someone it needs has to sit out"]
            assert any({0, 1} <= set(team) for team in result.teams)


@st.composite
def benched_requests(pick):
    request = pick(requests(fewest_people=4, most_people=8, most_rules=5))
    count, teams = len(request.entrants), len(request.sizes.teams)
    size = pick(st.integers(1, count // teams))
    reserves = pick(st.lists(st.integers(0, count - 1), max_size=2, unique=True))
    sizes = Sizes((size,) * teams, count - size * teams)
    return replace(request, sizes=sizes, reserves=reserves, balanced=pick(st.booleans()))


@settings(max_examples=200)
@given(benched_requests())
def test_no_other_bench_breaks_fewer_rules(request):
    result, sizes = draw(request), request.sizes
    waiting = request.reserves[::-1][: sizes.substitutes]
    available = [person for person in range(len(request.entrants)) if person not in waiting]
    counted = [
        rule
        for rule in request.rules
        if not isinstance(rule, NotAlone) or sum(rule.tag in request.entrants[one].tags for one in available) != 1
    ]
    fewest = min(
        fewest_broken(request, teams, counted)
        for players in combinations(available, sum(sizes.teams))
        for teams in splits(players, sizes.teams)
    )
    broken = [rule for rule in request.rules if not holds(rule, request, result.teams)]

    assert set(waiting) <= set(result.substitutes)
    assert [each.rule for each in result.broken_rules] == broken
    assert (sum(rule in counted for rule in broken), result.rules_proven) == (fewest, True)
    if request.balanced:
        every = gaps(request, sorted(set(available).difference(result.substitutes)))
        least = min(gap for teams, gap in every.items() if fewest_broken(request, tuple(teams), counted) == fewest)
        assert result.lower_bound <= float(least)
        assert not result.optimal or every[key(result.teams)] == least
        assert result.optimal or Cause.SITS_OUT in causes(result) or may_soften(request, fewest)
