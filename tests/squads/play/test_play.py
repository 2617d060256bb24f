import pytest

from rosters.players.services.players import add_player
from squads.nights.evening import Evening
from tests.conftest import browser_of
from tests.squads.nights.helpers import in_club, rated, summoners

PLAY = "/leagues/rift/nights/new/"
FORM = {"model": "calibrated", "night-lobbies": "mixed"}


def press(member, players, **button):
    return browser_of(member).post(PLAY, FORM | {"players": [player.pk for player in players], **button})


def ticked(page):
    return {tile.key for tile in page.context["picker"].tiles if tile.is_ticked}


@pytest.mark.parametrize(("count", "kind"), [(8, "draw"), (10, "lineup"), (12, "lineup")])
def test_just_one_game_makes_teams_and_no_night(league, member, count, kind):
    reply = press(member, summoners(league, count), way="game")
    sheet = league.sheets.get()
    assert (reply.url, sheet.kind, league.nights.count()) == (sheet.get_absolute_url(), kind, 0)


def test_twenty_four_are_offered_lobbies_and_get_two(league, member):
    players = [add_player(league, f"Player {number}") for number in range(24)]
    page = press(member, players, way="game")
    assert "Start the night for lobbies" in page.text
    assert len(ticked(page)) == 24
    press(member, players)
    assert len(Evening(league.nights.get()).revisions) == 2


def test_the_ticks_are_those_of_the_last_night_or_game_whichever_was_later(league, member):
    players = summoners(league, 8)
    for here, button in ((players[:5], {}), (players[4:], {"way": "game"}), (players[1:4], {})):
        press(member, here, **button)
        assert ticked(browser_of(member).get(PLAY)) == {player.pk for player in here}


def test_a_guest_joins_a_rosters_list_and_others_stay_off_it(club, admin):
    ann, bo, _ = rated(in_club(club, admin), [1, 2, 3])
    roster = club.rosters.create(name="Juniors")
    roster.players.set([ann, bo])
    sent = {"action": "guest", "guest-name": "Zed", "players": [ann.pk]}
    tiles = browser_of(admin).post(f"/leagues/club/nights/new/?roster={roster.pk}", sent).context["picker"].tiles
    assert [(tile.name, tile.is_ticked) for tile in tiles] == [("Ann", True), ("Bo", False), ("Zed", True)]


@pytest.mark.parametrize("old", ["lineups/new/", "draws/", "rounds/"])
def test_the_old_addresses_lead_here(member, old):
    assert browser_of(member).get(f"/leagues/rift/{old}?roster=3").url == f"{PLAY}?roster=3"
