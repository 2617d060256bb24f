from playwright.sync_api import expect

from riot_sync import demo
from tests.browser.conftest import check_page
from tests.squads.lineups.oracle.conftest import play_in_house, random_lineups


def test_a_reader_follows_the_reports_numbers_to_their_games(open_page, live_server, member):
    demo.populate(member.league)
    play_in_house(member)
    [revision] = random_lineups(member, 1)
    player = revision.seating[3].player
    player.user = member.user
    player.save()
    page = open_page(live_server.url, member)

    page.goto(revision.sheet.get_absolute_url())
    expect(page.locator(".oracle section").first).to_contain_text("You play bot for Blue")
    check_page(page, "report")

    page.locator(".cited", has_text="a minute").first.click()
    expect(page.locator(".matches tbody tr").first.locator("td.wide-only:visible")).to_have_count(1)
    check_page(page, "cited-matches")

    page.get_by_role("link", name="Back to the report").click()
    page.locator(".cited", has_text="in-house").first.click()
    expect(page.get_by_role("heading", name="The in-house game")).to_be_visible()
    check_page(page, "cited-results")
