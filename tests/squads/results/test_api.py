import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.players.services.ratings import rate_players
from squads.results.services import recording
from tests.conftest import api_of
from tests.squads.results.scenes import add_players, play, publish_teams, seat_in

RIFT, CLUB = "/api/v1/leagues/rift/", "/api/v1/leagues/club/"


def test_a_line_ups_result_is_put_and_deleted(league, member, players):
    api = api_of(member)
    sheet = publish_teams(member, [players[:3], players[3:]]).sheet
    url = f"{RIFT}lineups/{sheet.pk}/result/"
    first, second = (api.put(url, {"winner": winner}).json() for winner in (0, 1))
    assert (second["id"], second["winner"], second["odds"]) == (first["id"], 1, 0.6)
    assert second["sheet"] == {"kind": "lineup", "id": sheet.pk, "revision": 1, "team_a": 0, "team_b": 1}
    assert [api.put(url, {"winner": winner}).status_code for winner in (2, None)] == [400, 400]
    assert api.patch(f"{RIFT}results/{first['id']}/", {"winner": None}).status_code == 400
    assert api.put(url, {"winner": 0, "revision": 2}).status_code == 404
    assert [api.delete(url).status_code for _ in range(2)] == [204, 204]
    assert not league.results.standing().exists()


def test_a_draw_takes_any_two_of_its_teams(member, players):
    api = api_of(member)
    sheet = publish_teams(member, [players[:2], players[2:4], players[4:]], "draw").sheet
    url = f"{RIFT}draws/{sheet.pk}/result/"
    game = api.put(url, {"teams": [2, 1], "winner": 2, "scores": [4, 0]}).json()
    assert [(team["name"], team["score"]) for team in game["teams"]] == [("Team 2", 0), ("Team 3", 4)]
    assert api.put(url, {"teams": [0, 3], "winner": 0}).json().keys() == {"teams"}
    assert api.put(url, {"teams": [0, 1], "winner": 2}).json().keys() == {"winner"}
    assert api.put(f"{RIFT}lineups/{sheet.pk}/result/", {"winner": 0}).status_code == 404


def test_a_game_is_entered_corrected_voided_and_restored(member, players):
    api = api_of(member)
    ana, ben, cy = (player.pk for player in players[:3])
    made = api.post(f"{RIFT}results/", {"teams": [[ana], [ben]], "winner": None, "scores": [2, 2]})
    assert (made.status_code, made.json()["sheet"]) == (201, None)
    url = f"{RIFT}results/{made.json()['id']}/"
    assert api.patch(url, {"teams": [[ana], [cy]], "winner": 0, "scores": None}).json() == api.get(url).json()
    assert api.post(f"{url}void/").json()["voided"]
    assert api.get(f"{RIFT}standings/").json()["count"] == 0
    assert not api.post(f"{url}restore/").json()["voided"]
    assert [row["name"] for row in api.get(f"{RIFT}standings/").json()["results"]] == ["Ana", "Cy"]
    assert api.get(f"{RIFT}players/{cy}/record/").json()["record"]["streak"] == {"verdict": "loss", "length": 1}
    log = api.get(f"{RIFT}results/log/", {"result": made.json()["id"]}).json()["results"]
    assert [line["action"] for line in log] == ["restored", "voided", "corrected", "recorded"]
    assert log[2]["detail"] == "Blue won (was: Tie 2–2); players changed"


def test_games_are_filtered(member, players):
    ana, ben, cy, *_ = players
    allied, opposed, other = (play(member, *teams).pk for teams in (([ana, ben], [cy]), ([ana], [ben]), ([ben], [cy])))
    api = api_of(member)
    for query, expected in [
        ({}, [other, opposed, allied]),
        ({"ids": f"{allied},{other},999"}, [other, allied]),
        ({"player": ana.pk}, [opposed, allied]),
        ({"player": ana.pk, "with": ben.pk}, [allied]),
        ({"player": ana.pk, "against": ben.pk}, [opposed]),
    ]:
        assert [game["id"] for game in api.get(f"{RIFT}results/", query).json()["results"]] == expected
    for query in ({"ids": "1;2"}, {"player": "9" * 30}, {"with": ben.pk}, {"season": "x"}):
        assert api.get(f"{RIFT}results/", query).status_code == 400


def test_another_leagues_ids_are_refused(member, players, twin):
    outsider, strangers = twin
    theirs = play(outsider, strangers[:1], strangers[1:2])
    api = api_of(member)
    assert api.post(f"{RIFT}results/", {"teams": [[players[0].pk], [strangers[0].pk]], "winner": 0}).status_code == 400
    assert api.post(f"{RIFT}results/{theirs.pk}/void/").status_code == 404
    assert api.get(f"{RIFT}results/", {"ids": theirs.pk}).json()["count"] == 0


def test_admins_manage_seasons(admin, member, players):
    play(member, players[:1], players[1:2])
    api = api_of(admin)
    assert api_of(member).post(f"{RIFT}seasons/", {"name": "Spring"}).status_code == 403
    season = api.post(f"{RIFT}seasons/", {"name": "Spring"}).json()["id"]

    def counts():
        return [api.get(f"{RIFT}{path}/", {"season": season}).json()["count"] for path in ("standings", "results")]

    assert counts() == [0, 0]
    assert api.patch(f"{RIFT}seasons/{season}/", {"starts_at": "2025-01-01T00:00Z"}).json()["name"] == "Spring"
    assert counts() == [2, 1]
    assert api.delete(f"{RIFT}seasons/{season}/").status_code == 204
    assert api.get(f"{RIFT}seasons/").json()["count"] == 0


def test_admins_import_text_or_a_file(admin, member):
    api, url = api_of(admin), f"{RIFT}results/import/"
    text = "game,team,player,won\n1,a,Zoë,1\n1,b,Ben,0\n"
    assert api_of(member).post(url, {"text": text}).status_code == 403
    assert api.post(url, {}).status_code == 400
    assert api.post(url, {"text": text, "preview": True}).json()["new_players"] == ["Zoë", "Ben"]
    upload = SimpleUploadedFile("games.csv", text.encode("utf-16"))
    assert api.post(url, {"file": upload}, format="multipart").json()["added"] == 1
    assert ",A,Zoë,1," in api.get(f"{RIFT}results/export/", headers={"Accept": "text/csv"}).text


@pytest.mark.parametrize("visible", [True, False])
def test_hidden_ratings_hide_strengths_and_odds(club, admin, member, visible):
    club.ratings_visible = visible
    club.save(update_fields=["ratings_visible"])
    ana, ben, *_ = add_players(club)
    admin = seat_in(club, admin)
    rate_players(admin, {ana: 3, ben: 8})
    recording.record_on_sheet(admin, publish_teams(admin, [[ana], [ben]], "draw"), 0)
    api = api_of(member)
    record = api.get(f"{CLUB}players/{ana.pk}/record/").json()
    shown = [
        api.get(f"{CLUB}results/").json()["results"][0]["odds"],
        api.get(f"{CLUB}standings/").json()["results"][0]["strength"],
        api.get(f"{CLUB}calibration/").json().get("overall"),
        record["strength"],
        record["strength_over_time"],
    ]
    assert [bool(value) for value in shown] == [visible] * len(shown)


def test_since_filters_results_and_a_bad_value_is_refused(member, players):
    _, later = (play(member, players[:1], players[1:2], hour=hour) for hour in (0, 24))
    api, path = api_of(member), "/api/v1/leagues/rift/results/"
    for query in ({"since": "2025-03-05"}, {"since": "2025-03-05T21:00:00+01:00", "player": players[0].pk}):
        assert [game["id"] for game in api.get(path, query).json()["results"]] == [later.pk]
    for since in ("yesterday", "03/05/2025", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"):
        reply = api.get(path, {"since": since})
        assert reply.status_code == 400
        assert "such as 2026-03-01" in reply.text
