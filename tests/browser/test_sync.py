from django.urls import reverse
from playwright.sync_api import expect

from riot_sync.syncs import last_sync
from tests.browser.conftest import check_page
from tests.riot_sync.conftest import ASTER, ODD, finish_syncs, take_one_turn, track


def test_from_no_key_to_a_finished_sync(open_page, live_server, league, site_admin, replay, settings):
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
    while last_sync(league).matches_read < 30:
        take_one_turn()
    expect(page.get_by_text("of about")).to_be_visible()
    check_page(page, "sync-running")

    finish_syncs()
    expect(page.get_by_text("Last synced just now")).to_be_visible()
    expect(page.get_by_text("Riot does not know this Riot ID")).to_be_visible()
    check_page(page, "sync-done")
    page.get_by_role("button", name="Sync now").click()
    expect(page.get_by_text("starting")).to_be_visible()


def test_a_sync_s_end_keeps_messages_and_typing_and_a_typo_is_corrected(open_page, live_server, owner, replay):
    page = open_page(live_server.url, owner)
    page.goto(reverse("manage-players", args=["rift"]))
    page.locator("textarea").first.fill("Od Replies#TEST\nno id here")
    page.get_by_role("button", name="Add players").click()
    expect(page.get_by_text("Added 2 new players")).to_be_visible()
    page.locator("textarea").first.fill("Half typ")

    finish_syncs()
    expect(page.get_by_text("Riot does not know this Riot ID")).to_be_visible()
    expect(page.get_by_text("Last synced just now")).to_be_visible()
    expect(page.get_by_text("“no id here” was read as a person")).to_be_visible()
    expect(page.locator("textarea").first).to_have_value("Half typ")
    expect(page.locator("textarea").first).to_be_focused()

    page.once("dialog", lambda question: question.accept())  # to leave what is half typed
    page.get_by_role("link", name="Edit Od Replies").click()
    page.get_by_label("The right Riot ID").fill(ODD)
    check_page(page, "correct-riot-id")
    page.get_by_role("button", name="Correct it").click()
    expect(page.get_by_role("heading", name="Edit Odd Replies")).to_be_visible()

    page.goto("/leagues/rift/players/all/")
    finish_syncs()
    expect(page.get_by_role("row", name="Odd Replies")).to_contain_text("Gold")
    check_page(page, "league-after-sync")
