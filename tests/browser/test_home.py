"""A member's way round the demo on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from rosters.leagues.services.claims import claim_player
from rosters.players.services.players import add_player
from squads.lifecycle.demo import make_league
from tests.browser.conftest import check_page, settle
from tests.conftest import join

SMALL_PHONE = {"width": 360, "height": 740}


@pytest.fixture
def demo(site_admin):
    return make_league(site_admin)


def test_from_the_front_page_to_a_match(open_page, live_server, site_admin, demo):
    claim_player(join(demo, "asker", "member"), name="Asker")
    page = open_page(live_server.url, site_admin, SMALL_PHONE)
    page.goto("/")
    expect(page.get_by_role("link", name="1 member asks")).to_be_visible()
    check_page(page, "home")

    page.get_by_role("link", name="Your page").click()
    settle(page)
    for words in ("Recent matches", "Record"):
        assert page.get_by_text(words, exact=True).first.bounding_box()["y"] < 1.75 * SMALL_PHONE["height"]
    page.get_by_text("How it adds up").click()
    check_page(page, "own-page")
    page.locator(".matches").get_by_role("link").first.click()
    expect(page.get_by_role("heading", name=re.compile("(Blue|Red) won"))).to_be_visible()
    check_page(page, "match")
    page.get_by_role("link", name="Players", exact=True).click()
    check_page(page, "players")


def test_twenty_four_are_offered_two_lobbies(open_page, live_server, league, member):
    for number in range(24):
        add_player(league, f"Player {number}")
    page = open_page(live_server.url, member, SMALL_PHONE)
    page.goto("/")
    page.get_by_role("link", name="Play now").click()
    expect(page.get_by_role("button", name="Just one game")).to_be_in_viewport()
    page.get_by_role("button", name="Everyone").click()
    expect(page.get_by_text("24 ticked: 2 lobbies")).to_be_visible()
    expect(page.get_by_role("button", name="Just one game")).to_be_hidden()
    check_page(page, "play")
    page.get_by_role("button", name="Start the night").click()
    expect(page.locator(".lanes")).to_have_count(2)


def test_offline_is_said_plainly_and_nothing_private_is_kept(open_page, live_server, member):
    page = open_page(live_server.url, member, SMALL_PHONE, service_workers="allow")
    page.goto("/")
    page.evaluate("navigator.serviceWorker.ready")
    page.reload()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    kept = page.evaluate("caches.open('offline').then(cache => cache.keys()).then(keys => keys.map(key => key.url))")
    assert [url for url in kept if "/static/" not in url] == [f"{live_server.url}/offline/"]

    devtools.send("Network.clearBrowserCache")  # so that only the service worker has the styles
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline. This page may be")).to_be_visible()
    page.get_by_role("link", name="Standings").click()
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    check_page(page, "offline")
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page).to_have_title(re.compile("Standings"))
