import pytest

from squads.engine.nights.lobbies import Shape, grouped, mixed, reunited, shape_of
from squads.engine.nights.substitutes import Aims, mended

STRENGTHS = {player: float(player) for player in range(20)}


@pytest.mark.parametrize(
    ("present", "seats", "several", "shape"),
    [
        (19, 10, True, Shape(1, 10)),
        (23, 10, True, Shape(2, 10)),
        (23, 10, False, Shape(1, 10)),
        (12, 6, True, Shape(1, 6)),
        (21, 22, True, Shape(1, 21)),
        (100, 2, True, Shape(10, 2)),
    ],
)
def test_shapes(present, seats, several, shape):
    assert shape_of(present, seats, several=several) == shape


def test_grouped_lobbies_go_by_strength():
    assert [set(lobby) for lobby in grouped(STRENGTHS, 2)] == [set(range(10, 20)), set(range(10))]


def test_mixed_lobbies_share_out_every_role_and_change_with_the_seed():
    roles = {player: "ABCDE"[player % 5] for player in STRENGTHS}
    for lobby in mixed(STRENGTHS, roles, 2, seed=1):
        assert sorted(roles[player] for player in lobby) == sorted("ABCDE" * 2)
    assert mixed(STRENGTHS, roles, 2, seed=1) != mixed(STRENGTHS, roles, 2, seed=2)


def test_a_pair_kept_together_shares_a_lobby():
    strong, weak = reunited(grouped(STRENGTHS, 2), [(3, 15), (4, 99)], STRENGTHS)
    assert set(weak) == {*range(9), 15}
    assert set(strong) == {*range(9, 20)} - {15}


def test_substitutes_go_where_they_even_the_teams():
    assert mended([[1, 2], [10, 11]], [0, 18], Aims(STRENGTHS)) == [[1, 2, 18], [10, 11, 0]]


def test_without_substitutes_one_player_crosses_only_when_two_short():
    assert mended([[1, 2], [3, 4, 12]], [], Aims(STRENGTHS)) == [[1, 2], [3, 4, 12]]
    assert mended([[1], [3, 4, 12]], [], Aims(STRENGTHS)) == [[1, 12], [3, 4]]


def test_mixed_lobbies_share_out_the_strong_even_where_roles_pair_them_with_the_weak():
    strengths = {player: 90.0 if player % 2 else 30.0 for player in range(20)}
    roles = {player: f"role {player // 2}" for player in strengths}
    for seed in range(30):
        assert 4 <= sum(player % 2 for player in mixed(strengths, roles, 2, seed)[0]) <= 6
