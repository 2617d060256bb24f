import pytest

from rosters.players.services.players import add_player
from tests.conftest import api_of

CLUB = "/api/v1/leagues/club"


@pytest.fixture
def api(club, admin):
    return api_of(admin)


@pytest.fixture
def ids(club, member):
    return [add_player(club, "Ann", user=member.user).pk, add_player(club, "Bo").pk]


def test_a_roster_from_start_to_end(api, ids):
    path = f"{CLUB}/rosters/{api.post(f'{CLUB}/rosters/', {'name': 'Tuesday', 'players': ids}).data['id']}/"
    assert api.patch(path, {"name": "Friday"}).data["players"] == ids
    assert api.patch(path, {"players": ids[1:]}).data["players"] == ids[1:]
    assert api.get(f"{path}export/").text.splitlines()[1:] == ["Bo,,,"]
    assert api.delete(path).status_code == 204
    assert api.get(f"{CLUB}/rosters/").data["count"] == 0


def test_a_rule_from_start_to_end(api, ids):
    rule = api.post(f"{CLUB}/rules/", {"kind": "apart", "players": ids}).data
    assert api.get(f"{CLUB}/rules/").data["results"] == [rule]
    assert (rule["players"], rule["roster"]) == (ids, None)
    assert api.post(f"{CLUB}/rules/", {"kind": "spread", "tag": "keeper"}).status_code == 201
    assert "team" in api.post(f"{CLUB}/rules/", {"kind": "pin", "players": ids}).data
    assert api.delete(f"{CLUB}/rules/{rule['id']}/").status_code == 204


def test_members_see_only_their_own_mean_unless_the_league_allows_more(club, api, owner, member, ids):
    for client, rating in ((api, 6), (api_of(owner), 9)):
        client.post(f"{CLUB}/ratings/", {"ratings": [{"player": pk, "rating": rating} for pk in ids]})
    reader = api_of(member)
    assert [(row["name"], row["rating"]) for row in reader.get(f"{CLUB}/ratings/").data["results"]] == [("Ann", 7.5)]
    club.ratings_visible = True
    club.save(update_fields=["ratings_visible"])
    assert reader.get(f"{CLUB}/ratings/").data["count"] == 2
    history = f"{CLUB}/players/{ids[0]}/ratings/"
    assert reader.get(history).status_code == 403
    assert [(row["rater"], row["rating"]) for row in api.get(history).data["results"]] == [("olive", 9), ("ada", 6)]


def test_another_leagues_player_is_refused(api, league):
    foreign = add_player(league, "Zed").pk
    assert api.post(f"{CLUB}/ratings/", {"ratings": [{"player": foreign, "rating": 1}]}).status_code == 400
    assert api.post(f"{CLUB}/rosters/", {"name": "A", "players": [foreign]}).status_code == 400
