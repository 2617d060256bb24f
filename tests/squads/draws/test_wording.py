from dataclasses import replace

import pytest

from squads.draws.options import Options
from squads.draws.splits import draw_split
from squads.draws.wording import amount, verdict
from squads.engine.draws import Entrant


@pytest.mark.parametrize(
    ("number", "text"),
    [(0, "0.0"), (3, "3.0"), (10.5, "10.5"), (1 / 3, "0.33"), (0.00041, "0.00041"), (1500, "1500.0")],
)
def test_a_small_gap_never_looks_like_none(number, text):
    assert amount(number) == text


def test_no_proof_is_claimed_without_one():
    split = draw_split([Entrant("Ann", 1), Entrant("Bo", 3)], Options(teams=2))
    unproven = replace(split, draw=replace(split.draw, lower_bound=0.5, optimal=False))
    assert verdict(split) == "This is the best possible."
    assert verdict(unproven) == "This is at most 1.5 from the best that can be."
