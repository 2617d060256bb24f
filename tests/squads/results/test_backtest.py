import json
import re

import pytest
from django.core.management import CommandError, call_command

from rosters.files import read_results
from squads.management.commands.backtest import Command
from squads.results.backtest import backtest
from tests.shared_data import shared_file


@pytest.mark.parametrize(
    ("name", "games", "goal"), [("friend-group", 212, 0.686), ("amateur-cup", 95, 0.47), ("pro-league", 1445, 0.633)]
)
def test_real_leagues_are_predicted_well(name, games, goal, capsys):
    call_command(Command(), shared_file(f"data/results/{name}.csv"), "--json")
    printed = json.loads(capsys.readouterr().out)
    assert printed.keys() == {"games", "log_loss", "accuracy"}
    assert printed["games"] == games
    assert printed["log_loss"] <= goal


@pytest.mark.parametrize(
    ("name", "has_ranks", "goal"),
    [("friend-group", False, 0.677), ("amateur-cup", False, 0.635), ("amateur-cup", True, 0.47)],
)
def test_scoreboards_sharpen_the_odds(name, has_ranks, goal):
    text = shared_file(f"data/custom-games/{name}.csv").read_text()
    if not has_ranks:
        text = re.sub(r"(?m)^(\d+(?:,[^,]*){3}),[^,]*", r"\1,", text)
    assert backtest(read_results(text)).log_loss <= goal


def test_games_without_figures_are_learned_as_the_first_release_did():
    games = read_results(shared_file("data/results/pro-league.csv").read_bytes())
    assert backtest(games).log_loss == pytest.approx(0.6284654954230268, abs=1e-12)


def test_listing_the_winners_first_gives_nothing_away(tmp_path, capsys):
    path = tmp_path / "results.csv"
    path.write_text("game,team,player,won\n" + "".join(f"{n},W,A{n},1\n{n},L,B{n},0\n" for n in range(40)))
    call_command(Command(), path)
    assert "Log-loss  0.6931" in capsys.readouterr().out


def test_a_missing_or_faulty_file_is_a_plain_error(tmp_path):
    path = tmp_path / "results.csv"
    with pytest.raises(CommandError, match="No such file"):
        call_command(Command(), path)
    path.write_text("game,team,player,won\n1,A,Ann,maybe")
    with pytest.raises(CommandError, match="Line 2"):
        call_command(Command(), path)
