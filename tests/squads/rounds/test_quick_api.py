import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from tests.squads.draws.conftest import ONE_TO_TEN
from tests.squads.rounds.helpers import PUPILS, groups, names_in, pairs_in, repeats_in

pytestmark = pytest.mark.django_db


def ask(**body):
    return APIClient().post("/api/v1/rounds/", {"seed": 1, **body}, format="json")


def as_played(one):
    return {"teams": groups(one), "substitutes": [player["name"] for player in one["substitutes"]]}


def test_a_class_gets_rounds_without_a_repeat_and_nothing_is_stored(django_assert_num_queries):
    with django_assert_num_queries(0):
        reply = ask(text="\n".join(PUPILS), size=4, rounds=4)
    plan = reply.json()
    assert reply["Server-Timing"].startswith("solve;dur=")
    assert (plan["repeats"], repeats_in(plan), plan["optimal"], plan["seed"]) == (0, 0, True, 1)
    assert plan["verdict"] == "No pair meets twice. This is the best possible."
    assert [names_in(one) for one in plan["rounds"]] == [set(PUPILS)] * 4


def test_best_possible_is_said_only_with_a_proof():
    proven, unproven = ask(text="A\nB\nC\nD", size=2, rounds=4).json(), ask(text=ONE_TO_TEN, teams=2, rounds=3).json()
    assert proven["verdict"] == "2 pairs meet twice. This is the best possible."
    assert (unproven["optimal"], unproven["repeats"]) == (False, repeats_in(unproven))
    assert "best possible" not in unproven["verdict"]


def test_rules_hold_in_every_round_and_sit_outs_are_shared():
    plan = ask(
        text=ONE_TO_TEN, size=4, substitutes=True, rounds=5, together=[["Ann", "Bo"]], apart=[["Cy", "Di"]]
    ).json()
    pairs = pairs_in(*plan["rounds"])
    assert (pairs.count(("Ann", "Bo")), pairs.count(("Cy", "Di"))) == (4, 0)
    assert Counter(player["name"] for one in plan["rounds"] for player in one["substitutes"]) == Counter(
        names_in(plan["rounds"][0])
    )
    assert "whom a rule keeps together" in plan["verdict"]


def test_a_rule_that_cannot_hold_is_named_and_nothing_is_claimed():
    plan = ask(text="A\nB\nC\nD", teams=2, rounds=2, apart=[["A", "B", "C"]]).json()
    assert not plan["optimal"]
    assert all("keep A, B and C apart" in one["broken_rules"][0]["text"] for one in plan["rounds"])


def test_played_rounds_are_kept_and_counted_when_people_come_and_go():
    first = ask(text="\n".join(PUPILS), size=4, rounds=4).json()
    today = [*PUPILS[1:], "Zoe", "Yan"]
    played = list(map(as_played, first["rounds"][:2]))
    plan = ask(text="\n".join(today), size=4, rounds=4, played=played, team_names=["Owls", *[""] * 7]).json()
    assert list(map(as_played, plan["rounds"][:2])) == played
    assert [names_in(one) for one in plan["rounds"][2:]] == [set(today)] * 2
    assert (plan["repeats"], repeats_in(plan)) == (0, 0)
    assert plan["notes"][:2] == ["Pupil 1 left after round 2.", "Zoe and Yan arrived for round 3."]
    assert {one["teams"][0]["name"] for one in plan["rounds"]} == {"Owls"}


def test_repeats_among_those_who_have_left_still_count():
    plan = ask(text="A\nB\nC\nD", size=2, rounds=3, played=[{"teams": [["X", "Y"], ["A"]]}] * 2).json()
    assert plan["verdict"] == "1 pair meets twice. This is the best possible, given the rounds played."


def test_reserves_play_only_to_fill_the_teams():
    plan = ask(text="A\nB\nC\nD\nE\nF", statuses=dict.fromkeys("DEF", "reserve"), size=2, rounds=2).json()
    assert [names_in(one) for one in plan["rounds"]] == [set("ABCD")] * 2
    assert "The reserves are left out: E and F." in plan["notes"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"rounds": 31}, "less than or equal to 30"),
        ({"text": "\n".join(f"P{number}x" for number in range(501))}, "up to 500 people"),
        ({"rounds": 1, "played": [{"teams": [["Ann"], ["Bo"]]}]}, "none is left"),
        ({"played": [{"teams": [["Ann"], ["Bo"]], "substitutes": ["ann"]}]}, "in round 1 twice"),
        ({"played": [{"teams": [["Ann"], []]}]}, "none is empty"),
        ({"team_names": ["A", "B", "C"]}, "3 names for 2 teams"),
    ],
)
def test_a_refusal_names_its_cause(body, words):
    reply = ask(**{"text": ONE_TO_TEN, "teams": 2, "rounds": 2} | body)
    assert reply.status_code == 400
    assert words in reply.text


def test_rounds_share_the_visitors_budget_with_draws(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"visitor_draw": (1, 60)}
    assert APIClient().post("/api/v1/draws/", {"text": ONE_TO_TEN, "teams": 2}, format="json").status_code == 200
    assert ask(text=ONE_TO_TEN, teams=2, rounds=2).status_code == 429


def test_the_command_gives_the_same_plan(tmp_path, capsys):
    (path := tmp_path / "people.txt").write_text(ONE_TO_TEN)
    call_command("draw", path, "--size=2", "--rounds=3", "--seed=1", "--json")
    assert json.loads(capsys.readouterr().out) == ask(text=ONE_TO_TEN, size=2, rounds=3).json()
    call_command("draw", path, "--size=2", "--rounds=3")
    text = capsys.readouterr().out
    assert "ROUND 3" in text
    assert "No pair meets twice." in text
    with pytest.raises(CommandError, match="1 to 30 rounds"):
        call_command("draw", path, "--size=2", "--rounds=0")
