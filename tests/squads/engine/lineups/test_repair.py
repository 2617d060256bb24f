from itertools import permutations
from random import Random

import pytest

from benchmarks.lobbies import invented_player
from squads.engine.lineups import calibrated
from squads.engine.lineups.lineup import evaluate
from squads.engine.lineups.repair import held_in_place
from squads.engine.lineups.search import best_lineups
from tests.squads.engine.lineups.helpers import KEYS, both_models, guests, lobby, player

OLD = ["abcde", "fghij"]


def repair(old, new, model):
    return best_lineups(held_in_place(old, new), model).best


@both_models
def test_a_weak_newcomer_takes_the_empty_seat_and_a_redraw_is_closer(model):
    stayers = [player(each.key, 2520 if each.key in "fg" else 1400) for each in guests()[1:]]
    new = lobby(model, [*stayers, player("z", 840)], locks={"b": "TOP"}, apart=["bc"])

    repaired, redrawn = repair(OLD, new, model), best_lineups(new, model).best

    assert repaired.seating == (tuple("zbcde"), tuple("fghij"))
    assert [each.kind for each in repaired.compromises] == ["lock", "apart"]
    assert "b" in (team[0] for team in redrawn.seating)
    assert redrawn.gap < repaired.gap


@pytest.mark.parametrize("leavers", ["a", "j", "ach", "abcde"])
def test_the_empty_seats_are_filled_in_the_best_way(leavers):
    model, random, waiting = calibrated.MODEL, Random(leavers), KEYS[10:15]
    new = lobby(model, [invented_player(random, key, 3) for key in KEYS[:15] if key not in leavers])
    swaps = (str.maketrans(leavers, "".join(chosen)) for chosen in permutations(waiting, len(leavers)))
    ways = [evaluate(new, model, [team.translate(swap) for team in OLD]) for swap in swaps]

    assert repair(OLD, new, model) == max(ways, key=lambda lineup: lineup.objective)
