from dataclasses import replace

from squads.draws.options import Options
from squads.draws.splits import draw_split
from squads.draws.wording import verdict
from squads.engine.draws import Entrant


def test_no_proof_is_claimed_without_one():
    split = draw_split([Entrant("Ann", 1), Entrant("Bo", 3)], Options(teams=2))
    unproven = replace(split, draw=replace(split.draw, lower_bound=0.5, optimal=False))
    assert verdict(split) == "This is the best possible."
    assert verdict(unproven) == "This is at most 1.5 from the best that can be."


def test_the_proof_is_only_for_those_whom_the_lot_let_play():
    people = [Entrant("Ann", 1), Entrant("Bo", 1), Entrant("Cy", 9)]
    split = draw_split(people, Options(teams=2, substitutes=True))
    assert verdict(split) == "This is the best possible for those who play."
