from dataclasses import replace
from itertools import combinations

import pytest

from squads.engine.lineups import calibrated
from squads.engine.lineups.broken_rules import causes_of
from squads.engine.lineups.search import best_lineups
from tests.squads.engine.lineups.brute_force import broken_rules
from tests.squads.engine.lineups.helpers import KEYS, both_models, guests, lobby, player
from tests.squads.engine.lineups.test_search import random_lobby

MODEL = calibrated.MODEL


def causes(asked):
    return causes_of(best_lineups(asked, MODEL).best.broken_rules, asked, MODEL)


@both_models
@pytest.mark.parametrize(("size", "bench"), [(11, ""), (12, "ab")])
def test_a_pair_plays_or_sits_out_together(model, size, bench):
    players = [player("a", 0), *guests(size)[1:]]
    assert "a" in best_lineups(lobby(model, players), model).best.bench

    lineup = best_lineups(lobby(model, players, together=["ab"]), model).best

    assert set(lineup.bench) & set("ab") == set(bench)
    assert not lineup.compromises


def test_the_partner_of_someone_who_rests_sits_out_too():
    assert best_lineups(lobby(MODEL, guests(11), together=["cz"], sidelined="z"), MODEL).best.bench == ("c",)


def test_the_rest_of_a_group_stays_on_one_team_when_one_has_to_sit_out():
    players = [player("a", 2800), player("b", 2800), *guests(11)[2:]]
    lineup = best_lineups(lobby(MODEL, players, together=["abk"], must_play=KEYS[:10]), MODEL).best
    assert any({"a", "b"} <= set(team) for team in lineup.seating)


@pytest.mark.parametrize(
    ("size", "wishes", "cause"),
    [
        (10, {"together": ["abcdef"]}, "size"),
        (10, {"apart": ["abc"]}, "size"),
        (11, {"apart": ["abc"], "must_play": "abc"}, "turns"),
        (11, {"together": ["ab"], "must_play": KEYS[2:11]}, "turns"),
        (10, {"together": ["az"], "sidelined": "z"}, "turns"),
        (10, {"together": ["ab"], "pinned": {"a": (0, "TOP"), "b": (1, "MID")}}, "repair"),
        (10, {"together": ["ab"], "locks": {"a": "MID", "b": "MID"}}, "locks"),
        (10, {"together": ["abcde"], "locks": {"f": "MID", "g": "MID"}}, "locks"),
        (11, {"apart": ["abc"], "must_play": "abc", "locks": {"a": "TOP", "b": "MID", "c": "BOT"}}, "locks"),
        (10, {"apart": ["ab", "bc", "ac"]}, "rules"),
    ],
)
def test_a_broken_rule_has_its_cause(size, wishes, cause):
    assert list(causes(lobby(MODEL, guests(size), **wishes)).values()) == [cause]


@pytest.mark.parametrize("seed", range(12))
def test_other_rules_are_blamed_only_for_a_rule_that_holds_without_them(seed):
    asked = random_lobby(seed, MODEL, 11)
    for rule, cause in causes(asked).items():
        alone = replace(asked, **{"together": (), "apart": (), rule.kind: [rule.keys]}, stale_splits=())
        holds = not best_lineups(alone, MODEL).best.broken_rules
        assert holds == (cause == "rules"), rule
        if cause == "turns":
            splits = (each for each in combinations(combinations(KEYS[:11], 5), 2) if len({*each[0], *each[1]}) == 10)
            allowed = (each for each in splits if {*each[0], *each[1]} >= set(asked.must_play))
            assert all(broken_rules(alone, teams) == [True] for teams in allowed)
