from collections import Counter

import pytest

from squads.engine.margins import margins
from squads.engine.performance import Figure, StatLine, performances
from squads.scoreboards.formats import read_files
from tests.shared_data import shared_file

# An invented game that is ordinary for every role.
TEAM = [
    StatLine("TOP", 5, 5, 4, 200, 12000, 20000, 20),
    StatLine("JUNGLE", 5, 5, 8, 165, 11800, 15000, 30),
    StatLine("MID", 6, 5, 6, 200, 12200, 22000, 23),
    StatLine("BOT", 7, 5, 6, 220, 13500, 23000, 21),
    StatLine("SUPPORT", 1, 5, 12, 30, 8700, 10000, 64),
]


def changed(seat, **figures):
    return [line._replace(**figures) if number == seat else line for number, line in enumerate(TEAM)]


def without(*names):
    return [line._replace(**dict.fromkeys(names)) for line in TEAM]


def test_an_ordinary_game_scores_nothing_in_any_role():
    assert [each.score for each in performances(TEAM)] == pytest.approx([0] * 5, abs=0.15)


@pytest.mark.parametrize("seat", range(5))
@pytest.mark.parametrize("figure", [Figure.GOLD, Figure.DAMAGE, Figure.VISION])
def test_any_role_can_be_best_and_is_told_why(seat, figure):
    played = performances(changed(seat, **{figure: 2 * getattr(TEAM[seat], figure)}))
    assert max(played) is played[seat]
    assert played[seat].reason == figure


def test_in_real_games_each_role_is_best_about_a_fifth_of_the_time():
    best = Counter()
    for name in ("friend-group", "amateur-cup"):
        with shared_file(f"data/custom-games/{name}.jsonl.gz").open("rb") as stream:
            games = [reading.game for reading in read_files([(stream.name, stream)]) if reading.game]
        for team in ([seat.figures for seat in game.seats if seat.side == side] for game in games for side in (0, 1)):
            played = performances([StatLine.of(figures) for figures in team])
            best[team[played.index(max(played))].role] += 1
    assert [best[line.role] / best.total() for line in TEAM] == pytest.approx([0.2] * 5, abs=0.04)


@pytest.mark.parametrize("role", ["", "MID"])
def test_roles_that_are_missing_or_claimed_twice_are_worked_out(role):
    assert performances([line._replace(role=role) for line in TEAM[::-1]])[::-1] == [
        (pytest.approx(score), reason) for score, reason in performances(TEAM)
    ]


def test_a_figure_counts_only_if_the_whole_team_has_it():
    expected = performances(without("vision"))
    assert performances(changed(0, vision=None)) == performances([line._replace(vision=0) for line in TEAM]) == expected
    assert expected != performances(TEAM)
    assert performances([StatLine("TOP")] * 5) is performances(TEAM[:4]) is None


def test_margins_need_everybodys_gold_and_are_bounded():
    teams, red = ("abcde", "vwxyz"), list(zip("vwxyz", TEAM, strict=True))

    def against_red(team):
        return margins(teams, [list(zip("abcde", team, strict=False)), red])

    assert against_red(TEAM).lead == 0
    assert 0 < against_red(changed(0, gold=20_000)).lead < against_red(changed(0, gold=1_000_000)).lead
    assert against_red(changed(0, gold=1_000_000)).lead == against_red(changed(0, gold=10_000_000)).lead
    assert against_red(TEAM[:4]) is against_red(changed(0, gold=None)) is against_red(changed(0, gold=0)) is None
    assert against_red(without("damage", "kills")).lead == 0


def test_a_stranger_counts_for_the_teams_gold_and_gets_no_edge():
    blue = list(zip([None, *"bcde"], changed(0, gold=20_000), strict=True))
    found = margins(("edcb", "vwxyz"), [blue, list(zip("vwxyz", changed(1, damage=40_000), strict=True))])
    assert found.lead > 0
    assert [len(edges) for edges in found.edges] == [4, 5]
    assert [sum(edges) for edges in found.edges] == pytest.approx([0, 0])
    assert max(found.edges[1]) == found.edges[1][1]
