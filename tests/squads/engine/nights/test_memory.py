import pytest

from squads.engine.draws import Cause, DrawRequest, Entrant, Sizes, Spread, Together, Turns, draw
from squads.engine.nights.memory import bench_order, claims_to_play
from squads.engine.nights.rotation import PastTurn


def test_a_newcomer_stands_between_those_who_sat_out_and_those_who_did_not():
    claims = claims_to_play([[PastTurn(frozenset({1, 2}), frozenset({3}))]], [1, 3, 4])
    assert bench_order([1, 3, 4], claims, seed=0) == [1, 4, 3]


def drawn(rule, turns, seed):
    people = [Entrant(str(each), each, frozenset({"keeper"} if each < 2 else ())) for each in range(8)]
    return draw(DrawRequest(people, Sizes((3, 3), 2), [rule], seed=seed, turns=turns))


@pytest.mark.parametrize("seed", range(10))
def test_a_draws_bench_serves_the_rules_only_as_far_as_the_turns_allow(seed):
    assert drawn(Spread("keeper"), Turns([], [5, 4, 3, 2]), seed).substitutes == (4, 5)
    assert drawn(Spread("keeper"), Turns([], [0, 1, 2, 3]), seed).substitutes == (2, 3)
    assert drawn(Together((2, 3)), Turns([2], [4, 3]), seed).substitutes == (2, 3)
    for rule, turns in ((Spread("keeper"), Turns([0], [2, 1])), (Together((0, 3)), Turns([0], [2]))):
        unlucky = drawn(rule, turns, seed)
        assert (unlucky.substitutes, unlucky.broken_rules[0].reason.cause) == ((0, 2), Cause.SITS_OUT)
