import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.players.services.players import add_player
from tests.conftest import api_of

PLAYERS = "/api/v1/leagues/rift/players/"
CLUB_PLAYERS = "/api/v1/leagues/club/players/"


@pytest.fixture
def api(admin):
    return api_of(admin)


def test_a_player_is_added_found_edited_and_erased(api):
    body = {"name": "Ann", "riot_ids": ["Aster#SG2", "Birch Tree#0001"], "discord_id": "42"}
    path = f"{PLAYERS}{api.post(PLAYERS, body).data['id']}/"
    api.post(PLAYERS, {"name": "Bo"})
    for query in ({"riot_id": "birch tree#0001"}, {"discord_id": "42"}):
        assert [player["name"] for player in api.get(PLAYERS, query).json()["results"]] == ["Ann"]
    edited = api.patch(path, {"riot_ids": ["aster#sg2"], "offered_roles": ["MID", "TOP", "MID"]}).json()
    assert (edited["name"], edited["riot_ids"], edited["offered_roles"]) == ("Ann", ["Aster#SG2"], ["TOP", "MID"])
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "name"),
        ({"name": "ANN"}, "name"),
        ({"name": "\u200b"}, "name"),
        ({"name": "Bo", "riot_ids": ["no tag"]}, "riot_ids"),
        ({"name": "Bo", "riot_ids": ["Aster#SG2"]}, "riot_ids"),
        ({"name": "Bo", "discord_id": "me"}, "discord_id"),
        ({"name": "Bo", "rating": 7}, "rating"),
        ({"name": "Bo", "main_role": "TOP", "refused_roles": ["TOP"]}, "refused_roles"),
    ],
)
def test_bad_input_names_its_field_and_adds_nobody(api, league, body, field):
    api.post(PLAYERS, {"name": "Ann", "riot_ids": ["Aster#SG2"]})
    reply = api.post(PLAYERS, body)
    assert (reply.status_code, list(reply.data), league.players.count()) == (400, [field], 1)


def test_a_member_edits_only_their_own_player_and_never_its_standing(league, club, member):
    api = api_of(member)
    own = f"{PLAYERS}{add_player(league, 'Max', user=member.user).pk}/"
    other = f"{PLAYERS}{add_player(league, 'Bo').pk}/"
    assert api.patch(own, {"main_role": "MID"}).status_code == 200
    account = api.post(f"{own}accounts/", {"riot_id": "Aster#SG2"}).data["id"]
    refused = [
        api.patch(own, {"entered_rank": 2800}),
        api.patch(f"{CLUB_PLAYERS}{add_player(club, 'Max', user=member.user).pk}/", {"rating": 10}),
        api.delete(own),
        api.patch(other, {"name": "Bozo"}),
        api.post(f"{other}accounts/", {"riot_id": "Birch#SG2"}),
    ]
    assert {reply.status_code for reply in refused} == {403}
    assert api.delete(f"{own}accounts/{account}/").status_code == 204
    assert api.get(f"{own}accounts/").data["count"] == 0


def test_a_rated_player_has_a_rating_and_no_accounts(api, club):
    added = api.post(CLUB_PLAYERS, {"name": "Ann", "rating": 7, "tags": ["Keeper"]}).data
    assert (added["rating"], added["tags"], "riot_ids" in added) == (7, ["keeper"], False)
    assert api.post(CLUB_PLAYERS, {"name": "Bo", "riot_ids": ["Aster#SG2"]}).status_code == 400


def test_a_list_is_previewed_and_then_imported(api, club):
    path = f"{CLUB_PLAYERS}import/"
    assert api.post(path, {"text": "Ann, 7\nBo, 1,500"}).data["text"][0].startswith("Line 2:")
    preview = api.post(path, {"text": "Ann, 7\nBo", "roster": "Tuesday", "preview": True}).data
    assert (preview["added"], club.players.count(), club.rosters.count()) == (2, 0, 0)
    upload = SimpleUploadedFile("list.csv", "Zoë;7,5".encode("windows-1252"))
    done = api.post(path, {"file": upload, "roster": "Tuesday"}, format="multipart").data
    assert (done["roster"], done["people"][0]["name"]) == (club.rosters.get().pk, "Zoë")
    assert api.get(f"{CLUB_PLAYERS}export/").text.splitlines()[1] == "Zoë,7.5,,,7.5"


def test_pasted_players_can_be_merged(api, league):
    assert api.post(f"{PLAYERS}paste/", {"text": "Aster#SG2, Smurf#SG2, ?"}).json() == {
        "added": ["Aster#SG2", "Smurf#SG2"],
        "linked": [],
        "known": [],
        "unread": ["?"],
        "sync": None,
    }
    aster, smurf = league.players.all()
    assert api.post(f"{PLAYERS}{smurf.pk}/merge/", {"into": aster.pk}).json()["riot_ids"] == ["Aster#SG2", "Smurf#SG2"]


def test_matches_are_filtered_and_paged(api, cast):
    path, stats = f"{PLAYERS}{cast[0].pk}/matches/", cast[0].profile.stats
    assert sum(game["won"] for game in api.get(path, {"last": 20}).data["results"]) == stats.recent_wins
    assert api.get(path, {"role": stats.most_played_role}).data["count"] == stats.roles[stats.most_played_role].games
    assert list(api.get(path, {"champion": "Ahri"}).data) == ["champion"]


def test_a_player_with_no_games_has_an_empty_profile(api, league):
    profile = api.get(f"{PLAYERS}{add_player(league, 'Ann').pk}/profile/").json()
    assert (profile["main_role"], profile["form"], profile["roles"], profile["rank"]["origin"]) == (
        None,
        0,
        {},
        "middle",
    )
