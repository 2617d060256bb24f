import pytest
from django.urls import reverse

from riot_sync.accounts import link_account
from rosters.players.services.guests import welcome_guest
from rosters.players.services.players import add_player
from tests.conftest import api_of, browser_of
from tests.squads.nights.helpers import NAMES, in_club, rated, summoners

PICKER = "/leagues/rift/nights/new/"
FORM = {"model": "calibrated", "night-team_count": 2, "night-lobbies": "mixed"}
BOTH_WAYS = pytest.mark.parametrize("way", [{"way": "game"}, {}])


def joins(*names):
    return "\n".join(f"{name} #EUW joined the lobby" for name in names)


def press(member, url, action, ticks=(), **typed):
    return browser_of(member).post(url, FORM | {"action": action, "players": [each.pk for each in ticks], **typed})


def ticked(page):
    return [tile.name for tile in page.context["picker"].tiles if tile.is_ticked]


def seated(league):
    return {seat.player.name for seat in league.sheets.get().latest.seating}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Ann\n2. Bo", ["Ann", "Bo"]),
        ("- Ann\n- Cy ✅", ["Ann", "Cy"]),
        ("Ann, Bo", ["Ann", "Bo"]),
        ("Ann\nOut:\nBo", ["Ann"]),
        ("Ann\nReserves:\nBo", ["Ann"]),
        ("where is Bo, Cy", []),
    ],
)
def test_a_check_in_reads_lists_as_people_have_them(club, admin, text, names):
    players = rated(in_club(club, admin), [1, 2, 3])
    assert ticked(press(admin, reverse("new-night", args=["club"]), "paste", players, chat=text)) == names


def test_a_phones_curly_apostrophe_finds_the_player(club, admin):
    add_player(club, "Jo O'Neil")
    assert ticked(press(admin, reverse("new-night", args=["club"]), "paste", [], chat="Jo O’Neil")) == ["Jo O'Neil"]


def test_lobby_chat_ticks_who_is_still_there_and_says_what_it_left_out(member):
    ann, bo, *_ = summoners(member.league, 5)
    link_account(ann, "Annie#EUW")
    link_account(bo, "Bobo#EUW")
    chat = f"{joins('annie', 'Bobo', 'Zed')}\nBobo #EUW left the lobby\nwhere is Di, Ed\nCy"
    page = press(member, PICKER, "paste", chat=chat)
    assert ticked(page) == ["Ann", "Cy"]
    for words in ("Add as a guest: Zed#EUW", "“Bobo” is not playing", "“where is Di, Ed” was left out as chat"):
        assert words in page.text


def test_a_linked_players_namesake_is_a_stranger_and_a_guest_answers_to_one_riot_id(member):
    link_account(summoners(member.league, 2)[0], "Ann#NA1")
    page = press(member, PICKER, "paste", chat=f"{joins('Ann', 'Bo')}\nBo #456 joined the lobby")
    assert (ticked(page), page.context["picker"].strangers) == (["Bo"], ["Ann#EUW", "Bo#456"])


@BOTH_WAYS
def test_the_main_button_takes_the_paste_and_not_the_old_ticks(member, way):
    players = summoners(member.league, 12)
    assert press(member, PICKER, "done", players[:10], chat=joins(*NAMES[2:12]), **way).status_code == 302
    assert seated(member.league) == set(NAMES[2:12])


@BOTH_WAYS
@pytest.mark.parametrize("doubt", [joins("Zed"), "Zed si è unito"])
def test_a_stranger_or_an_unread_line_is_shown_before_any_teams_are_made(member, way, doubt):
    players = summoners(member.league, 10)
    page = press(member, PICKER, "done", chat=f"{joins(*NAMES[:10])}\n{doubt}", **way)
    assert "Check who is ticked" in page.text
    assert "Zed" in page.text
    assert not member.league.sheets.exists()
    press(member, PICKER, "done", players, strangers=page.context["picker"].strangers, **way)
    assert seated(member.league) == set(NAMES[:10])


def test_one_tap_adds_a_stranger_who_is_known_by_the_same_line_next_time(member):
    [ann] = summoners(member.league, 1)
    link_account(ann, "Ann#NA1")
    strangers = ["Zed#EUW", "Ann#EUW", "Yan#EUW"]
    page = press(member, PICKER, "stranger 0", [ann], strangers=strangers)
    assert (ticked(page), page.context["picker"].strangers) == (["Ann", "Zed"], strangers[1:])
    press(member, PICKER, "strangers", strangers=strangers[1:])
    welcome_guest(member, "Xia #EUW")
    again = press(member, PICKER, "paste", chat=joins("Zed", "Ann", "Yan", "Xia"))
    assert ticked(again) == ["Ann#EUW", "Xia #EUW", "Yan", "Zed"]


def test_rest_reads_an_opgg_link_and_gives_the_notes(member):
    [ann] = summoners(member.league, 1)
    text = "Out:\nBo\nIn:\nhttps://www.op.gg/multisearch/euw?summoners=Ann%23EUW,Zed%23123"
    reply = api_of(member).post("/api/v1/leagues/rift/lobby/", {"text": text}, format="json").json()
    assert (reply["players"], reply["unknown"]) == ([ann.pk], ["Zed#123"])
    assert "Line 2: “Bo” is not playing." in reply["notes"]
