import pytest

from rosters.common.wording import amount, rating_text


@pytest.mark.parametrize(
    ("number", "text"),
    [(0, "0.0"), (3, "3.0"), (10.5, "10.5"), (1 / 3, "0.33"), (0.00041, "0.00041"), (1500, "1500.0")],
)
def test_a_small_gap_never_looks_like_none(number, text):
    assert amount(number) == text


@pytest.mark.parametrize(("rating", "text"), [(None, "–"), (0, "0"), (1500.0, "1500"), (0.004, "0.004")])
def test_ratings_are_as_short_as_they_can_be(rating, text):
    assert rating_text(rating) == text
