from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP


def test_the_api_docs_show_the_calls_under_the_strict_policy(open_page, live_server):
    page = open_page(live_server.url, viewport=DESKTOP)
    page.goto("/api/v1/docs/")
    page.get_by_text("Draw teams, and store nothing").click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
