"""The optional columns of figures."""

import pytest

from rosters.files import Figures, ReadError, read_results
from squads.models import ScoreLine
from squads.results.exporting import export_results
from squads.results.services.importing import import_results
from tests.squads.scoreboards.conftest import drop
from tests.squads.scoreboards.files import Game

PLAIN = "game,team,player,won\n1,blue,Ann,1\n1,red,Bo,0\n"
FIGURED = (
    'game,team,player,won,Role,Kills,gold,minutes\n1,red,Bo,0,keeper,-,900.0,20\n1,blue,Ann,1,adc,3,"12,207",32:30\n'
)


def lines_of(league):
    lines = ScoreLine.objects.filter(scoreboard__league=league)
    return sorted(lines.values_list("player__name", "side", *Figures._fields, "scoreboard__digest"))


def test_figures_are_read_as_spreadsheets_write_them():
    [game] = read_results(FIGURED)
    assert [team.players[0].figures for team in game.teams] == [Figures("BOT", kills=3, gold=12207), Figures(gold=900)]
    assert game.minutes == 32.5


@pytest.mark.parametrize(("good", "bad"), [("900.0", "-3"), ("900.0", "9.5"), ("900.0", "9" * 12), ("32:30", "long")])
def test_a_figure_that_cannot_be_is_refused(good, bad):
    with pytest.raises(ReadError, match=bad):
        read_results(FIGURED.replace(good, bad))


def test_a_game_that_is_here_gets_its_figures_once(league, admin):
    import_results(admin, PLAIN)
    assert "kills" not in export_results(league)
    assert [import_results(admin, FIGURED).given_figures for _ in range(2)] == [1, 0]
    assert (league.results.count(), [line[:2] for line in lines_of(league)]) == (1, [("Ann", 0), ("Bo", 1)])


def test_an_export_carries_the_figures_and_stays_one_game_with_its_replay(league, admin, outsider, ten):
    drop(admin, Game().replay())
    import_results(outsider, export_results(league))
    assert lines_of(outsider.league) == lines_of(league)
    assert drop(outsider, Game().match()).minutes == pytest.approx(30.08, abs=0.01)
    assert outsider.league.results.count() == 1


def test_a_file_and_a_replay_know_each_others_games_by_their_figures(league, admin, outsider, ten):
    drop(admin, Game().replay())
    figures = ("kills", "deaths", "assists", "gold", "damage")
    rows = [(7, seat["team"], seat["name"], int(seat["won"]), *map(seat.get, figures)) for seat in Game().seats()]
    text = "\n".join(",".join(map(str, row)) for row in [("game", "team", "player", "won", *figures), *rows])
    assert (import_results(admin, text).already_here, league.results.count()) == (1, 1)

    import_results(outsider, text)
    scoreboard = drop(outsider, Game().replay())
    assert (scoreboard.result, scoreboard.lines.get(player__name="Bo").role) == (
        outsider.league.results.get(),
        "JUNGLE",
    )
