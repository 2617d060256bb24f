from dataclasses import replace

import pytest

from squads.engine.lineups import calibrated
from squads.engine.lineups.calibrated import POINTS_PER_TIER
from squads.engine.lineups.facts import ROLES
from squads.engine.odds import win_odds
from tests.squads.engine.lineups.helpers import player, record


def tiers_lost(facts):
    return [(50 - calibrated.score(facts, role).value) / POINTS_PER_TIER for role in ROLES]


def team(*players):
    return [calibrated.candidate(facts).seat(role) for facts, role in zip(players, ROLES, strict=True)]


def test_three_lucky_wins_move_almost_nothing():
    lucky = replace(player(), roles={"MID": record(3, win_rate=1)})
    assert 0 < calibrated.strength(lucky) - calibrated.strength(player(games={"MID": 3})) < POINTS_PER_TIER / 50


def test_a_role_is_weaker_the_less_it_is_played():
    facts = player(games={"TOP": 140, "JUNGLE": 50, "MID": 10})
    assert tiers_lost(facts) == pytest.approx([0, 0.2, 0.9, 0.9, 0.9], abs=0.02)


def test_a_guest_is_taken_at_their_word():
    assert tiers_lost(player()) == pytest.approx([0] * 5)
    assert tiers_lost(player(stated_main="TOP", offered=frozenset({"MID"}))) == pytest.approx([0, 0.9, 0.2, 0.9, 0.9])


def test_comfort_follows_wishes_and_games():
    facts = player(games={"TOP": 100, "MID": 40, "BOT": 4}, offered=frozenset({"JUNGLE"}))
    seats = sorted(calibrated.candidate(facts).seats, key=lambda seat: seat.comfort_cost)
    assert [seat.kind for seat in seats] == ["main", "offered", "off-role", "off-role", "autofill"]


def test_strength_runs_on_past_master():
    assert calibrated.strength(player(rank=3500)) == pytest.approx(125)


def test_league_results_move_the_strength_but_not_the_prior():
    before = player(rank=1800)
    after = replace(before, learned=0.3, learned_sd=0.1)

    assert calibrated.strength(after) - calibrated.strength(before) == pytest.approx(POINTS_PER_TIER)
    assert calibrated.prior(after) == pytest.approx((0.3, 0.25))
    assert calibrated.overall(after).uncertainty < calibrated.overall(before).uncertainty


def test_identical_teams_are_even():
    five = team(*[player()] * 5)
    assert calibrated.odds([five, five]) == 0.5


def test_odds_add_up_and_shrink_with_doubt():
    weaker, stronger = team(*[player()] * 5), team(*[player(rank=1800)] * 5)
    guessed = team(*[replace(player(), rank_source="middle")] * 5)

    assert calibrated.odds([stronger, weaker]) == pytest.approx(win_odds(5 * 0.3, variance=10 * 0.25**2))
    assert calibrated.odds([stronger, weaker]) + calibrated.odds([weaker, stronger]) == pytest.approx(1)
    assert 0.5 < calibrated.odds([stronger, guessed]) < calibrated.odds([stronger, weaker])
