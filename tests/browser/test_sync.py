from playwright.sync_api import expect

from riot_sync.jobs import slices
from riot_sync.syncs import last_sync
from tests.browser.conftest import check_page
from tests.riot_sync.conftest import ASTER, ODD, finish_syncs, skip_ahead, track


def test_from_no_key_to_a_finished_sync(open_page, live_server, league, site_admin, replay, settings, monkeypatch):
    settings.RIOT_API_KEY = ""
    league.memberships.create(user=site_admin, level="owner")
    track(league, ASTER, ODD, "Nobody Here#000")
    page = open_page(live_server.url, site_admin)

    page.goto("/leagues/rift/sync/")
    page.get_by_role("link", name="Enter a key").click()
    page.get_by_label("Riot API key").fill(replay.KEY)
    page.get_by_role("button", name="Test and save").click()
    expect(page.get_by_text("Riot accepted the key")).to_be_visible()
    check_page(page)

    page.goto("/leagues/rift/sync/")
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    while last_sync(league).matches_read < 30:
        skip_ahead()
    expect(page.get_by_text("of about")).to_be_visible()
    check_page(page, "sync-running")

    finish_syncs()
    expect(page.get_by_text("Last synced just now")).to_be_visible()
    expect(page.get_by_text("Riot does not know this Riot ID")).to_be_visible()
    check_page(page, "sync-done")
    page.get_by_role("button", name="Sync now").click()
    expect(page.get_by_text("starting")).to_be_visible()
