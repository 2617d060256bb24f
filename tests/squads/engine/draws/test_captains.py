from squads.engine.draws import captains, evaluate

from .oracle import request_for

REQUEST = request_for([9, 1, 2, None])


def test_the_strongest_may_be_unrated_and_an_empty_team_has_no_captain():
    assert captains(evaluate(REQUEST, [[0, 1], [2, 3], []]), REQUEST.entrants, "strongest") == (0, 3, None)


def test_anyone_may_be_a_random_captain():
    result = evaluate(REQUEST, [[0, 1], [2, 3]])
    assert {captains(result, REQUEST.entrants, seed=seed) for seed in range(30)} == {(0, 2), (0, 3), (1, 2), (1, 3)}
