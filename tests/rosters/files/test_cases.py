"""One small case of each kind of list, in cases/. The names are invented."""

import json
from pathlib import Path

import pytest

from rosters.common.ranks import parse_rank
from rosters.files import read_people, read_results

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_bytes())


def cases(*readers):
    found = {name: case["expect"] for name, case in EXPECTED.items() if case["reader"] in readers}
    return [pytest.param((CASES / name).read_bytes(), expect, id=name) for name, expect in found.items()]


@pytest.mark.parametrize(("content", "expected"), cases("draw", "import"))
def test_people(content, expected):
    assert [(person.name, person.rating) for person in read_people(content).people] == list(expected.items())


@pytest.mark.parametrize(("content", "expected"), cases("paste", "lobby"))
def test_riot_ids(content, expected):
    assert [person.riot_ids[0] for person in read_people(content, lol=True).people] == expected


@pytest.mark.parametrize(("content", "expected"), cases("results"))
def test_results(content, expected):
    assert [
        {"teams": [[player.name for player in team.players] for team in game.teams], "winner": game.winner}
        for game in read_results(content)
    ] == expected


def test_tier_and_position_in_a_league_of_legends_league():
    people = read_people((CASES / "lol-columns-ignored.csv").read_bytes(), lol=True).people
    assert [(person.name, person.rank_points, person.main_role) for person in people] == [
        ("Orla", parse_rank("Gold III"), "MID"),
        ("Basil", parse_rank("Diamond I"), "TOP"),
    ]
