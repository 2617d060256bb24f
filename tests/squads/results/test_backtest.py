import json

import pytest
from django.core.management import CommandError, call_command

from squads.management.commands.backtest import Command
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
