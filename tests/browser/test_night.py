from playwright.sync_api import expect

from squads.nights.services import games, nights
from tests.browser.conftest import check_page
from tests.squads.nights.helpers import in_club, play, rated, summoners


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def see_heading(page, name):
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_a_night_of_thirteen_with_a_guest_a_leaver_and_five_games(open_page, live_server, member):
    summoners(member.league, 12)
    page = open_page(live_server.url, member)
    page.goto("/leagues/rift/nights/")
    page.get_by_role("link", name="Start a night").click()
    press(page, "Everyone")
    page.get_by_text("Add a guest").click()
    page.get_by_label("Guest's name").fill("Zed")
    page.get_by_label("Rough rank").select_option(index=9)
    press(page, "Add guest")
    expect(page.get_by_text("13 ticked")).to_be_visible()
    check_page(page, "check-in")
    press(page, "Start the night")

    sat_out = []
    for game in range(1, 6):
        see_heading(page, f"Game {game}")
        if game == 2:
            check_page(page, "night")
        if game == 3:
            leaver = page.locator(".lanes a").first.inner_text()
            page.get_by_text("13 here").click()
            press(page, f"Left: {leaver}")
            check_page(page, "leaver")
            page.get_by_role("link", name="Mend the teams").click()
            expect(page.get_by_text("win odds")).to_have_count(2)
            check_page(page, "repair")
            press(page, "Keep the teams")
            see_heading(page, "Game 3")
            assert leaver not in page.locator(".lanes a").all_inner_texts()
        sat_out += page.locator("dt:text-is('Sitting out') + dd").inner_text().split(", ")
        expect(page.get_by_text("Sitting out", exact=True)).to_be_in_viewport()
        expect(page.get_by_role("button", name="Blue won")).to_be_in_viewport()
        press(page, "Blue won" if game % 2 else "Red won")
        expect(page.get_by_role("button", name="Next game")).to_be_in_viewport()
        expect(page.locator(".next-game").get_by_text(f"Game {game}: ")).to_be_in_viewport()
        if game < 5:
            press(page, "Next game")
    assert len(set(sat_out[:11])) == 11

    page.get_by_text("12 here").click()
    page.get_by_text("End the night").click()
    check_page(page, "between-games")
    press(page, "Finish and see the recap")
    expect(page.get_by_text("5 games")).to_be_visible()
    check_page(page, "recap")


def test_an_open_page_follows_the_night_but_spares_a_form_in_use(open_page, live_server, club, admin):
    host = in_club(club, admin)
    night = nights.start_night(host, rated(host, [9, 8, 7, 6, 5, 4, 3, 2]), team_size=3)
    page = open_page(live_server.url, admin)
    page.goto(night.get_absolute_url())
    page.get_by_text("Format").click()
    games.next_game(host, night)
    see_heading(page, "Game 1")

    page.get_by_label("Players a team").fill("4")
    play(host, night)
    games.next_game(host, night)
    expect(page.get_by_text("The night has moved on")).to_be_visible()
    expect(page.get_by_label("Players a team")).to_have_value("4")
    page.get_by_text("Format").click()
    see_heading(page, "Game 2")

    page.locator(".squad").first.get_by_role("button").first.click()
    page.locator(".squad").nth(1).get_by_role("button").first.click()
    expect(page.get_by_text("by hand")).to_be_visible()
    check_page(page, "rated-night")
    lines = "node => { const text = new Range(); text.selectNodeContents(node); return text.getClientRects().length }"
    assert page.get_by_role("button", name="Team 1 won").evaluate(lines) == 1
