from playwright.sync_api import expect

from riot_sync import demo
from rosters.files import read_people
from rosters.players.services.players import update_player
from tests.browser.conftest import check_page
from tests.people import import_people


def test_a_member_reads_the_table_their_profile_and_states_roles(open_page, live_server, league, member):
    demo.populate(league)
    me = update_player(max(league.players.all(), key=lambda player: len(player.profile.stats.roles)), user=member.user)
    page = open_page(live_server.url, member)
    page.goto("/leagues/rift/players/all/")
    check_page(page)
    page.get_by_role("link", name="Rank", exact=True).click()
    expect(page.get_by_role("columnheader", name="Rank")).to_have_attribute("aria-sort", "descending")

    page.get_by_role("table").get_by_role("link", name=me.name).click()
    page.get_by_text("Classic score:").click()
    check_page(page, "player")
    page.get_by_role("link", name="of the last 20").click()
    expect(page.get_by_role("row")).to_have_count(21)
    check_page(page, "player-matches")

    page.go_back()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Main role").select_option("MID")
    page.get_by_role("group", name="Will not play").get_by_label("Top").check()
    check_page(page, "edit-player")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("will not play top")).to_be_visible()


def test_an_admin_adds_merges_and_erases_players(open_page, live_server, league, admin):
    page = open_page(live_server.url, admin)
    page.goto("/leagues/rift/")
    page.get_by_role("link", name="Add players").click()
    page.get_by_label("Riot IDs, lobby chat").fill("Aster#SG2 joined the lobby\nSmurf#SG2 joined the lobby\ngl hf")
    page.get_by_role("button", name="Add players").click()
    expect(page.get_by_text("Added 2 new players")).to_be_visible()
    check_page(page)

    page.get_by_role("link", name="Edit Smurf").click()
    page.get_by_role("link", name="Merge").click()
    page.get_by_label("The player who stays").select_option(label="Aster")
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_text("Aster#SG2, Smurf#SG2")).to_be_visible()
    check_page(page, "player-without-games")

    page.get_by_role("link", name="Edit").click()
    page.get_by_role("link", name="Erase").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("heading", name="Add players")).to_be_visible()


def test_a_rated_league_has_its_own_table(open_page, live_server, club, admin):
    import_people(club.memberships.get(user=admin.user), read_people("Dana, 7\nMarco, 5.5, #keeper\nYuki").people)
    page = open_page(live_server.url, admin)
    page.goto("/leagues/club/players/all/")
    check_page(page)
    page.get_by_role("link", name="Marco").click()
    expect(page.get_by_text("from 1 organiser")).to_be_visible()
    check_page(page, "rated-player")
