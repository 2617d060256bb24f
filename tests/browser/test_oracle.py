import pytest
from playwright.sync_api import expect

from riot_sync import demo
from rosters.players.services.players import update_player
from squads.nights.services import games, nights
from tests.browser.conftest import check_page
from tests.squads.lineups.oracle.conftest import play_in_house, random_lineups, same_reports  # noqa: F401

pytestmark = pytest.mark.usefixtures("same_reports")


def test_a_reader_follows_the_reports_numbers_to_their_games(open_page, live_server, member):
    demo.populate(member.league)
    play_in_house(member)
    [revision] = random_lineups(member, 1)
    update_player(revision.seating[3].player, user=member.user)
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


def test_a_night_shows_the_report_and_a_line_up_can_be_changed_back(open_page, live_server, member):
    demo.populate(member.league)
    night = nights.start_night(member, list(member.league.players.all())[:11])
    [revision] = games.next_game(member, night).revisions
    update_player(revision.seating[0].player, user=member.user)
    page = open_page(live_server.url, member)

    page.goto(night.get_absolute_url())
    expect(page.get_by_text("You play top for Blue")).to_be_visible()
    check_page(page, "night-report")

    page.goto(revision.sheet.get_absolute_url())
    page.get_by_role("button", name="Use these").first.click()
    expect(page.get_by_text("The best line-up")).to_be_visible()
    check_page(page, "alternative-taken")
    page.get_by_role("button", name="Go back to these").click()
    expect(page.get_by_text("Changed back")).to_be_visible()
