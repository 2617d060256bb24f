from playwright.sync_api import expect

from rosters.players.services.players import add_player


def test_an_owner_downloads_a_league_and_imports_it(open_page, live_server, club, owner, tmp_path):
    add_player(club, "Ana")
    owner.user.may_create_leagues = True
    owner.user.save()
    page = open_page(live_server.url, owner)
    page.goto("/leagues/club/export/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the league").click()
    download.value.save_as(tmp_path / "club.zip")

    page.goto("/new-league/")
    page.get_by_role("link", name="Import a league").click()
    page.get_by_label("ZIP file").set_input_files(tmp_path / "club.zip")
    page.get_by_label("Name").fill("Moved")
    page.get_by_role("button", name="Import league").click()
    expect(page.get_by_text("Moved is here.")).to_be_visible()
    assert owner.user.memberships.get(league__slug="moved").league.players.get().name == "Ana"
