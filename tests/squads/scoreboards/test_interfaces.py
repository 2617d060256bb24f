"""Pages, REST and the command."""

import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.results.services.recording import record_game, record_on_sheet
from squads.scoreboards.formats.game import DAMAGED, REMAKE
from tests.conftest import api_of, browser_of
from tests.squads.scoreboards.conftest import drop, line_up
from tests.squads.scoreboards.files import TEN, Game, uploads

PAGE, API = "/leagues/rift/scoreboards/", "/api/v1/leagues/rift/scoreboards/"


def test_rest_gives_the_seats_and_then_the_same_record(admin):
    api = api_of(admin)
    whole = Game(winner=1).replay(recording=bytes(15 * 2**20))
    reply = api.post(API, {"file": uploads(whole), "add_players": "true"}, format="multipart")
    first, wanted = reply.json(), next(Game().seats())
    assert (reply.status_code, first["result"]) == (201, admin.league.results.get().pk)
    assert first["seats"][0] | {"id": 0} == {
        "id": 0,
        "player": admin.league.players.get(name="Ann").pk,
        "riot_id": "Ann#EUW",
        "is_unknown": False,
        "team": 0,
        "won": False,
        "role": "TOP",
        "champion": "MonkeyKing",
        "cs": 154,
        **{name: wanted[name] for name in ("kills", "deaths", "assists", "gold", "damage", "vision")},
    }
    again = api.post(API, {"file": uploads(b"RIOT", Game(winner=1).match())}, format="multipart")
    assert (again.status_code, again.json()["id"]) == (200, first["id"])
    assert [(game["outcome"], game["id"]) for game in again.json()["games"]] == [
        ("refused", None),
        ("already_here", first["id"]),
    ]
    assert api.get(API).json()["results"] == [{key: first[key] for key in first.keys() - {"games"}}]


def test_rest_refuses_with_the_sentence(member):
    reply = api_of(member).post(API, {"file": uploads(Game(seconds=100).replay())}, format="multipart")
    assert (reply.status_code, reply.json()) == (400, {"file": [f"file1: {REMAKE}"]})


def test_rest_answers_both_questions(member, ten):
    api, tapped = api_of(member), record_on_sheet(member, line_up(member), 1)
    found = api.post(API, {"file": uploads(Game(["Smurf", *TEN[1:]]).replay())}, format="multipart").json()
    assert (found["result"], found["contradicts"]) == (None, tapped.pk)
    seats = [{"id": found["seats"][0]["id"], "player": ten["Ann"].pk}]
    assert api.post(f"{API}{found['id']}/seats/", {"seats": seats}, format="json").json()["contradicts"] == tapped.pk
    assert api.post(f"{API}{found['id']}/ruling/", {"ruling": "correct"}, format="json").json()["result"] == tapped.pk


def test_only_its_sender_or_an_admin_removes_a_games_scoreboard(league, owner, admin, member, ten):
    scoreboard = drop(owner, Game().replay())
    assert [api_of(each).delete(f"{API}{scoreboard.pk}/").status_code for each in (member, admin)] == [403, 204]
    assert (league.results.count(), league.scoreboards.count()) == (1, 0)


def test_a_plain_form_leads_straight_to_the_scoreboard(member, ten, client):
    page = browser_of(member).post(PAGE, {"file": uploads(Game().replay(), b"RIOT")}, follow=True)
    assert page.redirect_chain == [(member.league.results.get().get_absolute_url(), 302)]
    assert all(words in page.text for words in ("Monkey King", "30:05", f"file2: {DAMAGED}"))
    assert client.get(page.redirect_chain[0][0]).status_code == 302


def test_replays_can_be_dropped_on_the_league_a_line_up_and_a_game(member, ten):
    lineup, _ = make_lineup(member, list(ten.values()), Wishes())
    players = list(ten.values())
    old = record_game(member, [players[:5], players[5:]], 0, played_at=timezone.now() - timedelta(days=40))
    browser = browser_of(member)
    for path in (PAGE, "/leagues/rift/results/", lineup.sheet.get_absolute_url(), old.get_absolute_url()):
        page = browser.get(path).text
        assert page.count("data-replays") == 1
    [played_at] = re.findall(r'type="hidden" name="played_at" value="(.*?)"', page)
    assert browser.post(PAGE, {"file": uploads(Game().replay()), "played_at": played_at}).url == old.get_absolute_url()


def test_the_page_suggests_the_line_ups_player_for_an_unknown_seat(admin, ten):
    line_up(admin)
    browser = browser_of(admin)
    page = browser.post(PAGE, {"file": uploads(Game(["Smurf", *TEN[1:9], "Kim"]).replay())}, follow=True)
    scoreboard, (smurf, kim) = admin.league.scoreboards.get(), page.context["seats_form"]
    assert smurf.value() == ten["Ann"].pk
    browser.post(f"{PAGE}{scoreboard.pk}/seats/", {smurf.name: smurf.value(), kim.name: "new"})
    assert [line.player.name for line in scoreboard.lines.all()] == [*TEN[:9], "Kim"]


def test_the_command_adds_files(league, tmp_path, capsys):
    (path := tmp_path / "games.jsonl").write_bytes(b"\n".join([Game().history(), b"{", Game(seed=2).match()]))
    assert call_command("add_scoreboards", "rift", path, "--add-players") == "Added 2 games."
    assert (league.results.count(), capsys.readouterr().err) == (2, f"games.jsonl, line 2: {DAMAGED}\n")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("add_scoreboards", "rift", tmp_path / "missing.rofl")
