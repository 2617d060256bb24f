import pytest

from tests.conftest import api_of
from tests.queries import count_queries
from tests.squads.nights.helpers import in_club, rated, summoners

RIFT, CLUB = "/api/v1/leagues/rift/", "/api/v1/leagues/club/"


def call(api, method, path, body=None, status=200):
    reply = getattr(api, method)(path, body, format="json")
    assert reply.status_code == status, reply.data
    return reply.json()


def start(api, base, players, **choices):
    night = call(api, "post", f"{base}nights/", {"players": [each.pk for each in players], **choices}, 201)
    return f"{base}nights/{night['id']}/"


def ids_in(game):
    return {player["id"] for team in game["teams"] for player in team["players"]}


def test_a_whole_night_with_no_riot_key_thirteen_a_guest_a_leaver_and_five_games(league, member, settings):
    assert not settings.RIOT_API_KEY
    api = api_of(member)
    night = start(api, RIFT, summoners(member.league, 12))
    guest = call(api, "post", f"{night}guests/", {"name": "Zed", "entered_rank": 1500}, 201)
    benches = []
    for number in range(1, 6):
        game = call(api, "post", f"{night}games/", status=201)
        assert call(api, "post", f"{night}games/") == game
        assert (game["round"], game["optimal"], game["other_lobbies"]) == (number, True, [])
        if number == 3:
            leaver = min(ids_in(game))
            state = call(api, "patch", f"{night}players/{leaver}/", {"has_left": True})
            assert [each["id"] for each in state["leavers"]] == [leaver]
            offer = call(api, "get", f"{night}repair/")["offers"][0]
            mended = call(api, "post", f"{night}repair/", {"kind": offer["kind"], "token": offer["token"]}, 201)
            assert (mended["url"], ids_in(mended)) == (game["url"], ids_in(offer))
        benches += [each["id"] for each in call(api, "get", night)["sitting_out"]]
        assert api.put(f"{RIFT}lineups/{game['id']}/result/", {"winner": number % 2}, format="json").status_code < 300
    assert len(set(benches[:11])) == 11

    assert call(api, "post", f"{night}finish/")["state"] == "finished"
    call(api, "post", f"{night}finish/", status=400)
    assert league.events.filter(kind="night.finished").count() == 1
    recap = call(api, "get", f"{night}recap/")
    assert [game["winner"] for game in recap["games"]] == [1, 0, 1, 0, 1]
    assert sum(each["wins"] for each in recap["records"]) == 25
    assert guest["id"] in {each["id"] for each in recap["records"]}
    assert recap["risers"]


def test_forty_get_four_lobbies_and_the_search_time(member):
    api = api_of(member)
    reply = api.post(start(api, RIFT, summoners(member.league, 40)) + "games/")
    assert reply["Server-Timing"].startswith("solve;dur=")
    assert len(set().union(*map(ids_in, [reply.data, *reply.data["other_lobbies"]]))) == 40


def test_a_rated_night_withholds_what_would_give_ratings_away(club, admin, member):
    players = rated(in_club(club, admin), range(1, 9))
    api = api_of(member)
    night = start(api, CLUB, players[:7], team_size=3)
    call(api, "post", f"{night}players/", {"players": [players[7].pk]})
    call(api, "post", f"{night}guests/", {"name": "Zed", "rating": 4}, 201)
    game = call(api, "post", f"{night}games/", status=201)
    assert not {"odds", "gap"} & game.keys()
    call(api, "patch", f"{night}players/{min(ids_in(game))}/", {"has_left": True})
    assert {(each["gap"], each["odds"]) for each in call(api, "get", f"{night}repair/")["offers"]} == {(None, None)}
    assert all(each["odds"] for each in call(api_of(admin), "get", f"{night}repair/")["offers"])
    assert call(api, "post", f"{night}games/1/skip/")["rounds"][0]["is_skipped"]
    assert call(api, "patch", night, {"team_size": 4})["team_size"] == 4
    assert len(ids_in(call(api, "post", f"{night}games/", status=201))) == 8
    assert call(api, "post", f"{night}cancel/")["state"] == "cancelled"


@pytest.mark.parametrize(
    ("method", "path", "body", "field"),
    [
        ("patch", "", {"team_size": 3}, "team_size"),
        ("patch", "", {"lobbies": "many"}, "lobbies"),
        ("post", "players/", {"players": [10**6]}, "players"),
        ("post", "guests/", {"name": "Ann"}, "name"),
        ("post", "guests/", {"name": "Zed", "rating": 3}, "rating"),
        ("post", "repair/", {"kind": "magic"}, "kind"),
    ],
)
def test_bad_input_names_its_field(member, method, path, body, field):
    api = api_of(member)
    assert field in call(api, method, start(api, RIFT, summoners(member.league, 10)) + path, body, 400)


def test_a_night_needs_two_players(member):
    assert "players" in call(api_of(member), "post", f"{RIFT}nights/", {"players": []}, 400)


def test_a_night_is_its_leagues_alone(member, outsider):
    night = start(api_of(member), RIFT, summoners(member.league, 10))
    call(api_of(outsider), "post", f"{night}games/", status=404)
    call(api_of(outsider), "post", f"{night}games/".replace("rift", "elsewhere"), status=404)
    call(api_of(member, can_write=False), "post", f"{night}games/", status=403)


def test_the_list_takes_as_many_queries_for_more_nights(member):
    api, players = api_of(member), summoners(member.league, 10)
    start(api, RIFT, players)
    few = count_queries(api, f"{RIFT}nights/")
    start(api, RIFT, players)
    assert count_queries(api, f"{RIFT}nights/") == few


@pytest.mark.parametrize("in_rift", [True, False])
def test_a_bot_that_knows_only_lineups_can_run_a_night_of_draws(club, admin, in_rift):
    api, base = api_of(admin), RIFT if in_rift else CLUB
    if in_rift:
        night = start(api, base, summoners(admin.league, 9))
    else:
        night = start(api, base, rated(in_club(club, admin), range(1, 10)), team_size=4)
    game = call(api, "post", f"{night}games/", status=201)
    [resting] = game["bench"]
    assert game["kind"] == "draw"
    assert f"Sitting out: {resting['name']}" in game["chat_text"]
    assert call(api, "put", f"{base}lineups/{game['id']}/result/", {"winner": 1})["winner"] == 1
    assert resting["id"] in ids_in(call(api, "post", f"{night}games/", status=201))


def test_the_list_is_filtered_by_state(member):
    api, players = api_of(member), summoners(member.league, 2)
    call(api, "post", f"{start(api, RIFT, players)}finish/")
    start(api, RIFT, players)
    assert [each["state"] for each in call(api, "get", f"{RIFT}nights/?state=open")["results"]] == ["open"]
    assert "state" in call(api, "get", f"{RIFT}nights/?state=asleep", status=400)


def test_a_pasted_list_checks_people_in_and_can_add_guests(club, admin):
    api = api_of(admin)
    rated(in_club(club, admin), [1, 2, 3])
    night = call(api, "post", f"{CLUB}nights/", {"text": "1. Ann\n2. Bo\n3. Zed\nOut:\nCy"}, 201)
    assert ([each["name"] for each in night["players"]], night["unknown"]) == (["Ann", "Bo"], ["Zed"])
    assert "Line 5: “Cy” is not playing." in night["notes"]
    later = call(api, "post", f"{CLUB}nights/{night['id']}/players/", {"text": "Cy, Ann, Zed", "add_guests": True})
    assert ([each["name"] for each in later["players"]], later["unknown"]) == (["Ann", "Bo", "Cy", "Zed"], [])
