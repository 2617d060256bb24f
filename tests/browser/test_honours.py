from playwright.sync_api import expect

from rosters.leagues.services.members import link_player
from rosters.players.services.players import add_player
from squads.nights.services import games, nights
from squads.results.services.recording import record_on_sheet
from tests.browser.conftest import check_page, copied
from tests.squads.results.scenes import add_players, seat_in

SMALL_PHONE = {"width": 360, "height": 740}
A_PHONES_SHARE_SHEET = """() => {
  window.matchMedia = (query) => ({ matches: query === "(pointer: coarse)" });
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    document.documentElement.dataset.shared = `${file.name} ${file.type}`;
  };
}"""


def test_a_player_votes_adds_goals_and_passes_on_the_night_and_the_table(live_server, open_page, club, admin, tmp_path):
    host = seat_in(club, admin)
    players = [*add_players(club)[:5], add_player(club, "Maximiliana Featherstonehaugh")]
    link_player(host, players[0])
    night = nights.start_night(host, players)
    record_on_sheet(host, games.next_game(host, night).revisions[0], 0, scores=(3, 1))
    nights.finish(host, night)

    page = open_page(live_server.url, admin, SMALL_PHONE)
    page.goto(night.get_absolute_url())
    page.get_by_role("link", name="Game 1").click()
    page.get_by_role("button", name="Maximiliana").click()
    expect(page.get_by_text("1 of 1 vote")).to_be_visible()
    page.get_by_text("Add a note").click()
    page.get_by_label("Note").fill("Played in the rain.")
    page.get_by_label("Ben").fill("2")
    check_page(page, "game")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("scored 2")).to_be_visible()

    page.goto(night.get_absolute_url())
    check_page(page, "recap-honours")
    with page.expect_download() as download:
        page.get_by_role("button", name="Picture").click()
    download.value.save_as(picture := tmp_path / download.value.suggested_filename)
    assert (picture.name, picture.read_bytes()[1:4]) == ("night.png", b"PNG")
    page.evaluate(A_PHONES_SHARE_SHEET)
    page.get_by_role("button", name="Picture").click()
    expect(page.locator("html")).to_have_attribute("data-shared", "night.png image/png")

    page.goto("/leagues/club/standings/")
    expect(page.locator(".margin").first).to_be_hidden()
    page.get_by_text("How to read the table").click()
    page.get_by_label("Show how far out").check()
    expect(page.locator(".margin").first).to_be_visible()
    page.get_by_text("Publish the table").click()
    page.get_by_role("button", name="Make a link").click()
    check_page(page, "standings-published")
    visitor = open_page(live_server.url, viewport=SMALL_PHONE)
    visitor.goto(copied(page, "Copy the link"))
    expect(visitor.get_by_role("rowheader", name="Ben")).to_be_visible()
    check_page(visitor, "public-table")
