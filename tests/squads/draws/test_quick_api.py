from dataclasses import replace

import pytest
from rest_framework.test import APIClient

from rosters.files import Person, read_people
from tests.squads.draws.conftest import NAMES, ONE_TO_TEN, partition


def post(path="draws/", **body):
    return APIClient().post(f"/api/v1/{path}", body)


def draw(**body):
    reply = post(**{"teams": 2, "seed": 1} | body)
    assert reply.status_code == 200, reply.json()
    return reply.json()


def rated(*ratings):
    return [{"name": name, "rating": rating} for name, rating in zip(NAMES, ratings, strict=False)]


def ratings(summary):
    return sorted(sorted(player["rating"] for player in team["players"]) for team in summary["teams"])


def test_a_draw_needs_no_token_and_no_database():
    reply = post(players=rated(70, 60, 40, 30), teams=2, seed=7)
    summary = reply.json()
    assert reply["Server-Timing"].startswith("solve;dur=")
    assert ratings(summary) == [[30, 70], [40, 60]]
    assert [(team["name"], team["average"]) for team in summary["teams"]] == [("Team 1", 50), ("Team 2", 50)]
    fixed = {"gap": 0, "lower_bound": 0, "optimal": True, "seed": 7, "broken_rules": []}
    assert summary.items() >= fixed.items()


def test_the_seed_of_a_reply_gives_its_teams_again():
    first = post(text=ONE_TO_TEN, teams=3, mode="random", captains="random", names="generated").json()
    assert (
        draw(text=ONE_TO_TEN, teams=3, mode="random", captains="random", names="generated", seed=first["seed"]) == first
    )


def test_a_blank_is_unrated_and_zero_is_a_rating():
    summary = draw(text="Ann,7\nBo,\nCy,0\nDi")
    found = {player["name"]: player["rating"] for team in summary["teams"] for player in team["players"]}
    assert found == {"Ann": 7, "Bo": None, "Cy": 0, "Di": None}
    assert summary["notes"] == ["2 unrated people count as the average of the rated."]


@pytest.mark.parametrize(("measure", "expected"), [("average", [[4, 9], [5]]), ("total", [[4, 5], [9]])])
def test_the_measure_decides_who_is_alone(measure, expected):
    assert ratings(draw(players=rated(9, 5, 4), measure=measure)) == expected


def test_a_chain_too_long_for_a_team_breaks_one_rule():
    [broken] = draw(text=ONE_TO_TEN, together=[NAMES[i : i + 2] for i in range(5)])["broken_rules"]
    assert "six cannot fit a team of five" in broken["text"]
    assert len(broken["conflicts_with"]) == 4


def test_a_pair_both_together_and_apart_is_no_error():
    [broken] = draw(text=ONE_TO_TEN, together=[["ann", "BO"]], apart=[["Ann", "Bo"]])["broken_rules"]
    assert {broken["kind"], broken["conflicts_with"][0]["kind"]} == {"together", "apart"}
    assert broken["people"] == ["Ann", "Bo"]


def test_the_cost_of_a_rule_is_told():
    summary = draw(players=rated(1955, 1842, 1515, 1480, 1920, 1850, 1510, 1470), together=[NAMES[:4]])
    assert (summary["gap"], summary["notes"]) == (10.5, ["The gap would be 3.0 without the rule."])


def test_pins_tags_captains_and_names():
    players = [person | {"tags": ["Keeper"] if person["rating"] in {1, 4} else []} for person in rated(1, 2, 3, 4)]
    options = {"captains": "strongest", "names": "planets", "team_names": ["", "Bibs"]}
    summary = draw(players=players, spread=["#keeper"], pins=[{"name": "Di", "team": 1}], **options)
    assert [(team["name"], [(p["name"], p["captain"]) for p in team["players"]]) for team in summary["teams"]] == [
        ("Mercury", [("Ann", False), ("Cy", True)]),
        ("Bibs", [("Bo", False), ("Di", True)]),
    ]


def test_a_reroll_says_when_it_is_only_the_next_best():
    summary = draw(players=rated(70, 60, 40, 30), avoid=[[["Bo", "Cy"], ["Ann", "Di"]]])
    assert (summary["gap"], summary["reroll"], summary["optimal"]) == (10, "none_left", False)
    assert "next best" in summary["notes"][0]


def test_teams_made_by_hand_are_measured():
    summary = post(players=rated(70, 60, 40, 30, 1), split=[["Ann", "Bo"], ["Cy", "Di"]]).json()
    assert (summary["gap"], summary["by_hand"], summary["substitutes"][0]["name"]) == (30, True, "Ed")


def test_an_export_imports_as_the_same_people():
    people = [Person("Smith, John", 7.5, ("keeper",)), Person('Al "Ace"', 0), Person("김민수"), Person("=1+1", 2)]
    body = {"players": [{"name": p.name, "rating": p.rating, "tags": p.tags} for p in people], "teams": 2}
    export = post("draws/csv/", **body, ratings=True, captains="random").content
    assert b"'=1+1" in export
    assert {replace(person, attributes=()) for person in read_people(export).people} == set(people)
    unrated = read_people(post("draws/csv/", **body).content).people
    assert {replace(person, attributes=()) for person in unrated} == {Person(p.name) for p in people}


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"teams": 2}, "players", "either players or text"),
        ({"text": ONE_TO_TEN}, "teams", "either teams or size"),
        ({"text": ONE_TO_TEN, "teams": 2, "size": 5}, "teams", "either teams or size"),
        ({"text": "Ann", "teams": 2}, "teams", "two people"),
        ({"text": ONE_TO_TEN, "size": 10}, "size", "do not make two teams"),
        ({"text": "Ann, 1\nBo, 1,500", "teams": 2}, "text", "Line 2"),
        ({"players": rated(1, -1), "teams": 2}, "players", "[1].rating"),
        ({"players": rated(1, "NaN"), "teams": 2}, "players", "[1].rating"),
        ({"players": rated(1, True), "teams": 2}, "players", "[1].rating"),
        ({"players": [{"name": "Ann"}, {"name": " ann"}], "teams": 2}, "players", "more than once"),
        ({"players": [{"name": "Ann"}, {"name": " "}], "teams": 2}, "players", "name is missing"),
        ({"players": [{}] * 5001, "teams": 2}, "players", "5,000"),
        ({"text": ONE_TO_TEN, "teams": 2, "together": [["Anne", "Bo"]]}, "together", "Did you mean Ann?"),
        ({"text": ONE_TO_TEN, "teams": 2, "apart": [["Bo", "Bo"]]}, "apart", "different people"),
        ({"text": ONE_TO_TEN, "teams": 2, "apart": [["Ann", "Bo"]] * 201}, "apart", "200"),
        ({"text": ONE_TO_TEN, "teams": 2, "spread": ["keeper"]}, "spread", "Nobody has the tag"),
        ({"text": ONE_TO_TEN, "teams": 2, "pins": [{"name": "Bo", "team": 2}]}, "pins", "there are 2 teams"),
        ({"text": ONE_TO_TEN, "teams": 2, "team_names": ["A", "a"]}, "team_names", "same name"),
        ({"text": ONE_TO_TEN, "teams": 2, "avoid": [[["Ann"], ["Ann"]]]}, "avoid", "twice"),
        ({"text": ONE_TO_TEN, "split": [["Ann"], []]}, "split", "empty"),
    ],
)
def test_bad_input_names_its_field_and_cause(body, field, cause):
    reply = post(**body)
    assert reply.status_code == 400
    assert cause in reply.json()[field][0]


def test_five_rerolls_give_five_more_splits_with_the_best_gap():
    seen = []
    for _ in range(6):
        summary = draw(text=ONE_TO_TEN, avoid=seen)
        assert (summary["gap"], summary["draw_number"]) == (0.2, len(seen) + 1)
        seen.append(sorted(map(sorted, partition(summary))))
    assert len(set(map(str, seen))) == 6


def test_a_rule_is_the_same_in_any_order():
    summary = draw(players=rated(1, 2), together=[["Ann", "Bo"], ["Bo", "Ann"]])
    assert [rule["people"] for rule in summary["broken_rules"]] == [["Ann", "Bo"]]


def test_null_stands_for_an_option_that_is_not_given():
    summary = draw(players=rated(1, 2, 3), teams=None, size=1, seed=None)
    assert len(summary["teams"]) == 3
    assert isinstance(summary["seed"], int)
