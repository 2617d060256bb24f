import pytest

from squads.engine.draws import DrawError, Sizes, plan_sizes


@pytest.mark.parametrize(
    ("count", "options", "sizes"),
    [
        (3, {"teams": 2}, Sizes((2, 1))),
        (3, {"teams": 3}, Sizes((1, 1, 1))),
        (7, {"teams": 3}, Sizes((3, 2, 2))),
        (11, {"teams": 2}, Sizes((6, 5))),
        (11, {"size": 5}, Sizes((4, 4, 3))),
        (11, {"size": 5, "substitutes": True}, Sizes((5, 5), 1)),
        (14, {"size": 5, "substitutes": True}, Sizes((5, 5), 4)),
        (11, {"teams": 3, "substitutes": True}, Sizes((3, 3, 3), 2)),
        (13, {"teams": 2, "reserves": 2}, Sizes((6, 5), 2)),
        (13, {"teams": 2, "substitutes": True, "reserves": 2}, Sizes((6, 6), 1)),
        (3, {"teams": 2, "reserves": 3}, Sizes((1, 1), 1)),
        (12, {"size": 5, "reserves": 3}, Sizes((5, 5), 2)),
        (15, {"size": 5, "reserves": 5}, Sizes((5, 5), 5)),
        (15, {"size": 5, "substitutes": True, "reserves": 4}, Sizes((5, 5), 5)),
        (15, {"size": 5, "substitutes": True, "reserves": 1}, Sizes((5, 5, 5))),
    ],
)
def test_sizes_differ_by_one_at_most(count, options, sizes):
    assert plan_sizes(count, **options) == sizes


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (1, {"teams": 2}, "at least two people"),
        (2, {"teams": 3}, "2 people cannot fill 3 teams"),
        (5, {"teams": 1}, "at least two teams"),
        (5, {"size": 0}, "at least one person"),
        (5, {"size": 5}, "do not make two teams of 5"),
        (9, {"size": 5, "substitutes": True}, "do not make two teams of 5"),
        (5, {}, "either"),
        (6, {"teams": 2, "size": 3}, "either"),
    ],
)
def test_impossible_sizes_get_a_clear_message(count, options, message):
    with pytest.raises(DrawError, match=message):
        plan_sizes(count, **options)
