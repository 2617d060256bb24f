import pytest
from rest_framework.test import APIClient

from rosters.groups.services.rules import add_rule
from rosters.models import Role
from rosters.players.services.players import add_player, update_player
from tests.conftest import api_of
from tests.queries import count_queries

LINEUPS = "/api/v1/leagues/rift/lineups/"


@pytest.fixture
def api(member):
    return api_of(member)


def summon(api, players, **options):
    reply = api.post(LINEUPS, {"players": [player.pk for player in players], **options})
    assert reply.status_code == 201, reply.data
    return reply.json()


def names(lineup):
    return [[player["name"] for player in team["players"]] for team in lineup["teams"]]


def role_of(lineup, name):
    return next(seat["role"] for team in lineup["teams"] for seat in team["players"] if seat["name"] == name)


@pytest.mark.parametrize("model", ["classic", "calibrated"])
def test_the_same_ten_get_the_same_teams_in_any_order(api, ten, model):
    first, second = summon(api, ten, model=model), summon(api, ten[::-1], model=model)
    assert names(first) == names(second)
    assert [[seat["role"] for seat in team["players"]] for team in first["teams"]] == [Role.values] * 2
    assert (first["model"], first["optimal"], second["changes"]) == (model, True, [])
    assert first["other_model"]["model"] != model
    assert first["objective"] == pytest.approx(sum(part["value"] * part["weight"] for part in first["objective_parts"]))
    assert all(other["objective"] <= first["objective"] + 1e-6 for other in first["alternatives"])


def test_the_league_s_model_is_the_default_and_the_search_is_timed(api, ten):
    reply = api.post(LINEUPS, {"players": [player.pk for player in ten]})
    assert reply.data["model"] == "calibrated"
    assert reply["Server-Timing"].startswith("solve;dur=")


def test_of_twelve_two_sit_out(api, twelve):
    lineup = summon(api, twelve)
    assert len(lineup["bench"]) == 2
    assert f"Sitting out: {lineup['bench'][0]['name']}" in lineup["chat_text"]


def test_of_twelve_a_locked_player_is_not_benched(api, twelve):
    lineup = summon(api, twelve, locks={twelve[0].pk: "SUPPORT"})
    assert role_of(lineup, "Ann") == "SUPPORT"


def test_a_lock_wins_over_a_refused_role_and_that_is_named(api, ten):
    update_player(ten[0], refused_roles=["SUPPORT"])
    lineup = summon(api, ten, locks={ten[0].pk: "SUPPORT"})
    assert role_of(lineup, "Ann") == "SUPPORT"
    text = "Ann has to play support, a role they refuse."
    assert {"kind": "refused", "players": ["Ann"], "role": "SUPPORT", "text": text} in lineup["compromises"]


def test_a_pair_both_together_and_apart_breaks_one_rule(api, league, ten):
    add_rule(league, "together", ten[:2])
    add_rule(league, "apart", ten[:2])
    [broken] = summon(api, ten)["broken_rules"]
    assert sorted(broken["players"]) == ["Ann", "Bo"]


def test_new_teams_for_the_same_ten_come_with_the_reason(api, ten):
    before = summon(api, ten)
    update_player(ten[0], entered_rank=3600)
    after = summon(api, ten)
    assert names(after) != names(before)
    assert after["changes"] == ["Ranks moved for Ann."]
    assert summon(api, ten, locks={ten[0].pk: "MID"})["changes"] == ["The role locks are different."]


def test_a_published_line_up_outlives_changes_to_its_players(api, ten):
    before = summon(api, ten)
    update_player(ten[0], entered_rank=3600, main_role="MID")
    assert api.get(f"{LINEUPS}{before['id']}/").json() == before


def test_setting_teams_by_hand_adds_a_revision_under_the_same_link(api, ten):
    before = summon(api, ten)
    url = f"{LINEUPS}{before['id']}/revisions/"
    after = api.post(url, {"seats": [5, 6, 7, 8, 9, 0, 1, 2, 3, 4], "revision": 1}).json()
    assert names(after) == names(before)[::-1]
    assert after["odds"] == pytest.approx(1 - before["odds"])
    assert (after["url"], after["revision"], after["optimal"]) == (before["url"], 2, False)
    assert api.get(f"{url}1/").json() == before
    assert "revision" in api.post(url, {"seats": list(range(10)), "revision": 1}).data


def test_teams_with_a_result_cannot_be_changed(api, ten):
    url = f"{LINEUPS}{summon(api, ten)['id']}/"
    assert api.put(f"{url}result/", {"winner": 0}).status_code < 300
    reply = api.post(f"{url}revisions/", {"seats": list(range(10))})
    assert "have a result" in reply.data["non_field_errors"][0]


@pytest.mark.parametrize("seats", [[0] * 10, list(range(1, 11)), list(range(-1, 9))])
def test_seats_must_be_ten_of_the_line_up_s_own(api, ten, seats):
    reply = api.post(f"{LINEUPS}{summon(api, ten)['id']}/revisions/", {"seats": seats})
    assert (reply.status_code, list(reply.data)) == (400, ["seats"])


def test_too_few_repeated_or_foreign_players_are_refused(api, ten, outsider):
    nine = [player.pk for player in ten[:9]]
    for players in (nine, [*nine, nine[0]], [*nine, add_player(outsider.league, "Stranger").pk]):
        reply = api.post(LINEUPS, {"players": players})
        assert (reply.status_code, list(reply.data)) == (400, ["players"])


def test_chat_text_fits_a_message_and_pings_nobody(api, league):
    lineup = summon(api, [add_player(league, f"@everyone {place} ".ljust(80, "@")) for place in range(16)])
    assert len(lineup["chat_text"]) <= 2000
    assert "@everyone" not in lineup["chat_text"]
    assert lineup["chat_text"].endswith(lineup["url"])


def test_the_list_takes_as_many_queries_for_five_as_for_one(api, ten):
    summon(api, ten)
    for_one = count_queries(api, LINEUPS)
    for _ in range(4):
        summon(api, ten)
    assert len(api.get(LINEUPS).data["results"]) == 5
    assert count_queries(api, LINEUPS) == for_one


def test_a_member_adds_a_guest_who_keeps_one_identity(api):
    first = api.post("/api/v1/leagues/rift/guests/", {"name": "Pat", "entered_rank": 900}).data
    assert api.post("/api/v1/leagues/rift/guests/", {"name": "pat"}).data == first


def scored(roles=Role.values):
    return [
        {"name": f"P{place}", "main_role": roles[place % len(roles)], "scores": dict.fromkeys(roles, 40 + 3 * place)}
        for place in range(10)
    ]


def test_stateless_line_ups_need_no_login_and_no_database():
    lineup = APIClient().post("/api/v1/lineups/", {"players": scored()}).json()
    assert (lineup["valid_lineups"], lineup["optimal"], lineup["bench"]) == (1_814_400, True, [])
    assert abs(lineup["teams"][0]["total"] - lineup["teams"][1]["total"]) == 3


def test_nobody_has_played_support():
    lineup = APIClient().post("/api/v1/lineups/", {"players": scored(Role.values[:4])}).json()
    assert [seat["role"] for team in lineup["teams"] for seat in team["players"] if seat["autofill"]] == ["SUPPORT"] * 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "P1"}, "P1 is listed twice"),
        ({"scores": {"MID": 50}}, "The main role, TOP, needs a score"),
        ({"scores": {"TOP": 50, "ADC": 50}}, "ADC is not one of"),
        ({"scores": {"TOP": "NaN"}}, "number"),
    ],
)
def test_bad_scores_are_refused_with_the_cause(change, cause):
    first, *others = scored()
    reply = APIClient().post("/api/v1/lineups/", {"players": [first | change, *others]})
    assert reply.status_code == 400
    assert cause in reply.text
