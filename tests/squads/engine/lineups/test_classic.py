import json

import pytest

from benchmarks.fairness import ranked_players
from squads.engine.lineups import classic
from squads.engine.lineups.facts import PlayerFacts, RoleRecord
from tests.shared_data import shared_file
from tests.squads.engine.lineups.helpers import player

SCORE = 12.5 + 12.5 + 14 + 7.5 + 7.5  # Of the helpers' player: five parts, with combat at 70 and the rest at 50.


def seats(candidate):
    return [(seat.kind, pytest.approx(seat.score)) for seat in candidate.seats]


def test_scores_equal_the_reference_profiles():
    profiles_file = shared_file("data/riot/expected-profiles.json")
    profiles = json.loads(profiles_file.read_bytes())
    players = list(ranked_players(shared_file("data/riot/accounts.json"), profiles_file))

    assert len(players) == 14
    for facts in players:
        assert facts.main_role == profiles[facts.key]["main_role"]
        for role, stats in profiles[facts.key]["roles"].items():
            score = classic.score(facts, role)
            assert (score and score.value) == pytest.approx(stats["classic_score"])


def test_every_signal_is_clamped():
    facts = PlayerFacts("a", 4000, "solo", form=1, roles={"MID": RoleRecord(3, 1, 20, 1.2, 2000, 30)})
    assert [part.value for part in classic.score(facts, "MID").parts] == [100] * 5


def test_a_role_under_three_games_is_an_autofill_unless_it_was_offered():
    facts = player(games={"TOP": 3, "JUNGLE": 3, "MID": 2}, offered=frozenset({"BOT"}))

    assert classic.score(facts, "MID") is None
    assert seats(classic.candidate(facts)) == [
        ("main", SCORE),
        ("off-role", SCORE),
        ("autofill", 0.8 * SCORE),
        ("offered", 0.8 * SCORE),
        ("autofill", 0.8 * SCORE),
    ]


def test_a_stated_main_role_without_games_takes_the_most_played_roles_score():
    candidate = classic.candidate(player(games={"JUNGLE": 9}, stated_main="TOP"))
    assert seats(candidate)[:2] == [("main", SCORE), ("off-role", SCORE)]


def test_a_player_with_no_scored_role_is_a_guess_who_can_sit_anywhere():
    candidate = classic.candidate(player(rank=2800, games={"MID": 2}))

    assert seats(candidate) == [("guess", 62.5)] * 5
    assert not any(seat.comfort_cost for seat in candidate.seats)


def test_a_guess_with_stated_roles_is_held_to_them():
    candidate = classic.candidate(player(stated_main="TOP", offered=frozenset({"JUNGLE"})))
    assert seats(candidate)[:3] == [("guess", 50), ("offered", 40), ("autofill", 40)]


def test_given_scores_are_kept_and_the_rest_are_autofills():
    candidate = classic.candidate_from_scores("a", "JUNGLE", {"TOP": 70, "JUNGLE": 50})

    assert seats(candidate)[:3] == [("off-role", 70), ("main", 50), ("autofill", 40)]
    assert [seat.comfort_cost for seat in candidate.seats[:3]] == [20, 0, 10]


@pytest.mark.parametrize(
    ("scores", "cause"), [({"MID": 1}, "no score for their main role"), ({"ADC": 1}, "ADC is not")]
)
def test_bad_given_scores_name_the_cause(scores, cause):
    with pytest.raises(ValueError, match=cause):
        classic.candidate_from_scores("a", "TOP", scores)
