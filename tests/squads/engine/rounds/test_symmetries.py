import numpy as np
import pytest

from squads.engine.rounds.symmetries import symmetries


@pytest.mark.parametrize(("sizes", "rounds"), [([3] * 5, 7), ([4] * 7, 9), ([5, 5, 4, 4, 4], 4), ([4, 3, 3], 6)])
def test_every_move_leaves_a_round_that_the_twist_maps_to_itself(sizes, rounds):
    groups = list(symmetries(sizes, rounds))
    assert any(len(group.twists) > 1 for group in groups)
    for group in groups:
        for move in group.moves()[0]:
            assert sorted(move) == list(range(sum(sizes)))
            team_of = group.team_of[move.argsort()]
            assert sorted(np.bincount(team_of)) == sorted(sizes)
            mates, twist = team_of[:, None] == team_of, group.twists[-1]
            assert (mates[twist][:, twist] == mates).all()
