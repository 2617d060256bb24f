"""A new admin's first evening, on the real `evensides serve` against the replay server."""

import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import check_page, copied
from tests.browser.test_accounts import press, sign_up
from tests.shared_data import shared_file


def test_from_the_first_start_to_a_cited_report(open_page, empty_site, replay):
    site = empty_site
    riot_ids = [account["riot_id"] for account in json.loads(shared_file("data/riot/accounts.json").read_bytes())]
    site.env["RIOT_API_URL"] = replay.url
    site.serve()
    site.wait_until_settled()
    page = open_page(site.url)

    page.goto(re.search(r"http\S+/setup/\S+", site.log.read_text())[0])
    sign_up(page, "sam", "Create admin account")
    expect(page.get_by_text("expire after 24 hours")).to_be_visible()
    check_page(page, "checklist")

    press(page, "Add the key", "link")
    page.get_by_label("Riot API key").fill(replay.KEY)
    press(page, "Test and save")
    press(page, "Getting started", "link")
    press(page, "New league", "link")
    page.get_by_label("Name").fill("Friday Night")
    press(page, "Create league")

    press(page, "Add players", "link")
    page.locator("textarea").first.fill("\n".join(riot_ids))
    press(page, "Add players")
    expect(page.get_by_text("Last synced")).to_be_visible(timeout=180_000)

    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_text("Paste the lobby chat").click()
    page.get_by_label("Lobby chat").fill("\n".join(f"{riot_id} joined the lobby" for riot_id in riot_ids[:9]))
    press(page, "Tick these players")
    expect(page.get_by_text("9 ticked: no roles")).to_be_visible()
    page.get_by_text("Add a guest").click()
    page.get_by_label("Rough rank").select_option(label="Gold II")
    page.get_by_label("Guest's name").fill("Pat")
    page.keyboard.press("Enter")
    expect(page.get_by_text("10 ticked")).to_be_visible()
    page.get_by_text("Options for one game").click()
    page.get_by_role("combobox", name="Pat").select_option(label="Support")
    check_page(page, "picker")

    press(page, "Just one game")
    expect(page.get_by_role("row", name="Support")).to_contain_text("Pat")
    page.get_by_text("Why these teams").click()
    expect(page.get_by_text("valid line-ups")).to_be_visible()
    expect(page.get_by_role("heading", name="The verdict")).to_be_visible()
    check_page(page, "lineup")

    chat = copied(page, "Copy for chat")
    assert "Support: Pat" in chat
    press(page, "Blue won")
    expect(page.get_by_role("heading", name="Blue won")).to_be_visible()

    page.locator(".report").get_by_role("link", name=re.compile(r"\d of \d+ .*games")).first.click()
    expect(page.get_by_role("table")).to_be_visible()
    check_page(page, "citation")

    visitor = open_page(site.url)
    visitor.goto(chat.split()[-1])
    expect(visitor.get_by_text("Pat")).to_be_visible()
    check_page(visitor, "public-lineup")
    press(visitor, "How it works", "link")
    check_page(visitor)
    press(visitor, "REST API", "link")
    expect(visitor.get_by_text("/api/v1/draws/").first).to_be_visible()
