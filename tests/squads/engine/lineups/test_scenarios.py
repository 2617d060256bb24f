from collections import Counter
from dataclasses import replace

import pytest

from squads.engine.lineups import calibrated, classic
from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.lineup import Compromise, evaluate
from squads.engine.lineups.search import best_lineups
from tests.squads.engine.lineups.helpers import (
    KEYS,
    both_models,
    guests,
    lobby,
    player,
    roles_of,
    specialists,
    split_of,
)


def best(model, players, **wishes):
    return best_lineups(lobby(model, players, **wishes), model).best


def kinds(lineup):
    return [compromise.kind for compromise in lineup.compromises]


@both_models
@pytest.mark.parametrize(("size", "count"), [(10, 1_814_400), (16, 8008 * 1_814_400)])
def test_people_who_will_play_any_role_fill_each_role_once_a_side(model, size, count):
    search = best_lineups(lobby(model, guests(size)), model)

    assert [tuple(seat.role for seat in team) for team in search.best.teams] == [ROLES, ROLES]
    assert sorted([*roles_of(search.best), *search.best.bench]) == KEYS[:size]
    assert (search.valid_count, len(search.alternatives), search.best.compromises) == (count, 3, ())


@both_models
def test_nobody_has_played_support(model):
    lineup = best(model, specialists([*ROLES[:4] * 2, "MID", "TOP"]))
    assert [(each.kind, each.role) for each in lineup.compromises] == [("autofill", "SUPPORT")] * 2


def test_calibrated_prefers_even_lanes_among_equally_close_splits():
    points = [90, 30, 90, 30, 60, 60, 60, 60, 60, 60]
    players = [player(key, 28 * score) for key, score in zip(KEYS, points, strict=False)]
    guest_lobby = lobby(calibrated.MODEL, players)
    lopsided = evaluate(guest_lobby, calibrated.MODEL, ["aebfg", "dhcij"])

    lineup = best_lineups(guest_lobby, calibrated.MODEL).best

    assert lopsided.gap == pytest.approx(0)
    assert lineup.objective > lopsided.objective
    assert [seat.score for seat in lineup.teams[0]] == [seat.score for seat in lineup.teams[1]]


@both_models
def test_three_locked_to_one_role_is_a_named_compromise(model):
    lineup = best(model, specialists(), locks=dict.fromkeys("ach", "MID"))
    assert lineup.compromises == (Compromise("lock", ("a",), "MID"),)


@both_models
def test_a_pair_both_together_and_apart_breaks_one_rule(model):
    lineup = best(model, guests(), together=["ab"], apart=["ab"])
    assert [each.keys for each in lineup.compromises] == [("a", "b")]


@both_models
def test_locks_come_before_rules_and_rules_before_refusals(model):
    players = [replace(each, refused=frozenset(ROLES[1:])) if each.key in "ab" else each for each in guests()]

    assert kinds(best(model, players, together=["ab"])) == ["refused"]
    assert kinds(best(model, players, together=["ab"], locks=dict.fromkeys("ab", "TOP"))) == ["together"]


@both_models
def test_an_unwanted_role_goes_round(model):
    players = [replace(each, refused=frozenset({"SUPPORT"})) for each in specialists()]
    debts = Counter()
    for _ in range(5):
        debts.update((team[-1].key, "SUPPORT") for team in best(model, players, role_debts=debts).teams)
    assert debts == {(key, "SUPPORT"): 1 for key in KEYS[:10]}


@both_models
def test_a_fresh_split_wins_unless_it_costs_much_in_balance(model):
    first = best(model, specialists())
    assert split_of(best(model, specialists(), stale_splits=[first.seating])) != split_of(first)

    uneven = [player(key, rank) for key, rank in zip(KEYS, [2800, 0] + [1400] * 8, strict=False)]
    rules = {"together": ["acde", "fghi"]}
    first = best(model, uneven, **rules)
    assert split_of(best(model, uneven, stale_splits=[first.seating], **rules)) == split_of(first)


def test_the_classic_objective_by_hand():
    players = [player("a", 2800, stated_main="MID"), *guests()[1:]]

    lineup = evaluate(lobby(classic.MODEL, players), classic.MODEL, ["bcade", "fghij"])
    autofilled = evaluate(lobby(classic.MODEL, players), classic.MODEL, ["abcde", "fghij"])

    assert (lineup.totals, lineup.spreads) == ((262.5, 250), pytest.approx((5, 0)))
    assert lineup.objective == pytest.approx(87.5 - 0.3 * 5)
    assert autofilled.objective == pytest.approx(100 - 0.65 * 12.5)


@pytest.mark.parametrize("teams", [["abcde", "fghia"], ["abcde", "fghiz"], ["abcd", "efghij"]])
def test_teams_that_are_no_line_up_are_refused(teams):
    with pytest.raises(ValueError, match="two teams of five different players"):
        evaluate(lobby(classic.MODEL, guests()), classic.MODEL, teams)


@pytest.mark.parametrize(
    ("players", "wishes", "cause"),
    [
        (guests(9), {}, "10 to 16 players, not 9"),
        ([*guests(16), player("z")], {}, "not 17"),
        ([*guests(), player("c")], {}, "c is in the lobby more than once"),
        ([*guests(), player("z", float("nan"))], {}, "must be a number"),
        ([*guests(), player("z", 1e200)], {}, "must be a number"),
        (guests(), {"locks": {"a": "ADC"}}, "ADC: it is not a role"),
        (guests(), {"must_play": ["z"]}, "z must play"),
        (guests(11), {"must_play": KEYS[:11]}, "only 10 seats"),
    ],
)
def test_a_bad_lobby_names_the_cause(players, wishes, cause):
    with pytest.raises(ValueError, match=cause):
        lobby(calibrated.MODEL, players, **wishes)
