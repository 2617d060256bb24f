import pytest

from squads.engine.draws import NAME_STYLES, DrawError, team_names


@pytest.mark.parametrize("style", NAME_STYLES)
def test_names_are_distinct_for_any_count(style):
    assert len(set(team_names(style, 2500))) == 2500


def test_a_style_goes_round_again_with_a_number():
    assert team_names("planets", 9)[-2:] == ("Neptune", "Mercury 2")


def test_generated_names_follow_the_seed():
    assert (
        team_names("generated", 4, seed=1) == team_names("generated", 4, seed=1) != team_names("generated", 4, seed=2)
    )


def test_an_unknown_style_lists_the_known_ones():
    with pytest.raises(DrawError, match="colors, animals"):
        team_names("fruit", 2)
