"""Attributes, positions and top-heavy teams, through REST and the command."""

import json

import pytest
from django.core.management import call_command

from tests.squads.draws.conftest import NAMES
from tests.squads.draws.test_quick_api import draw, post, rated

GENDERS = "FFFFMMMMMM"
CLASS = "Name, Gender\n" + "\n".join(map(", ".join, zip(NAMES, GENDERS, strict=True)))


def counts(summary, tag):
    return sorted(sum(tag in player.get("tags", ()) for player in team["players"]) for team in summary["teams"])


@pytest.mark.parametrize("seed", range(5))
def test_an_attribute_is_mixed_evenly_or_leaves_nobody_alone(seed):
    assert counts(draw(text=CLASS, teams=3, mix=["Gender"], seed=seed), "gender: f") == [1, 1, 2]
    summary = draw(text=CLASS, teams=3, not_alone=["gender"], seed=seed)
    assert 1 not in counts(summary, "gender: f") + counts(summary, "gender: m")
    assert summary["notes"][0] == "By gender, nobody is the only one of their kind."


def test_players_can_be_given_attributes():
    players = [
        person | {"attributes": {"Year": "7" if person["rating"] in {1, 4} else "8"}} for person in rated(1, 2, 3, 4)
    ]
    assert counts(draw(players=players, mix=["year"]), "year: 7") == [1, 1]


def test_an_unknown_attribute_is_refused_with_those_that_there_are():
    assert post(text=CLASS, teams=2, mix=["age"]).json() == {
        "mix": ["Nobody has the attribute “age”. Choose from gender."]
    }


def test_the_command_mixes_and_gives_the_reply_of_rest(tmp_path, capsys):
    (tmp_path / "class.csv").write_text(CLASS)
    call_command("draw", tmp_path / "class.csv", "--teams=2", "--seed=1", "--mix=Gender", "--leave-out=11", "--json")
    assert json.loads(capsys.readouterr().out) == draw(text=CLASS, mix=["gender"], lines={"11": False})


def test_rest_says_how_a_list_was_read_and_takes_corrections():
    text = "Name, Maths, Art\nPoints Possible, 20, 10\nAnn, 12, 1\nBo, 14, 2\nCy, 16, 3\nDi, 9, 4"
    summary = draw(text=text, columns={"Art": "rating"}, statuses={"Di": "out", "Bo": "reserve"})
    read = summary["read"]
    assert [column["meaning"] for column in read["columns"]] == ["name", "unused", "rating"]
    assert ([line["line"] for line in read["left_out"]], read["reserves"], read["out"]) == ([2], ["Bo"], ["Di"])
    assert (summary["gap"], summary["substitutes"][0]["name"]) == (2, "Bo")
    assert any("Points Possible" in note for note in summary["notes"])


@pytest.mark.parametrize("seed", range(5))
def test_positions_are_spread_however_they_are_spelled(seed):
    text = "Name, Position\nAnn, GK\nBo, Goalkeeper\nCy, Pivot\nDi, Pivot\nEd, Def\nFlo, Def"
    for team in draw(text=text, spread_positions=True, seed=seed)["teams"]:
        assert sorted(player["positions"] for player in team["players"]) == [["def"], ["keeper"], ["pivot"]]


@pytest.mark.parametrize("seed", range(5))
def test_positions_give_way_to_a_typed_rule(seed):
    summary = draw(text="Ann 5 GK\nBo 6 GK\nCy 5\nDi 6", spread_positions=True, together=[["Ann", "Bo"]], seed=seed)
    assert counts(summary, "gk") == [0, 2]


@pytest.mark.parametrize(
    ("ratings", "words"),
    [
        ((50, 50, 50, 0, 0, 0, 25, 25, 25, 25, 25, 25), "from 0 to 50"),
        ((1827, 962, 864, 1274, 1188, 1174), "from 864 to 1827"),
    ],
)
def test_a_top_heavy_team_is_named_and_nothing_is_called_free(ratings, words):
    players = [{"name": f"P{place}", "rating": rating} for place, rating in enumerate(ratings)]
    summary = draw(players=players, together=[[each["name"] for each in players[: len(players) // 2]]])
    heavy = summary["teams"][summary["top_heavy"]]
    assert players[0]["name"] in [player["name"] for player in heavy["players"]]
    assert summary["verdict"].startswith(f"{heavy['name']} is top-heavy: its ratings run {words}")
    assert not any(claim in str(summary) for claim in ("best possible", "nothing"))
