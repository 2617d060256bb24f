from playwright.sync_api import expect

from tests.browser.conftest import check_page


def test_a_roster_is_pasted_rated_and_given_a_rule(open_page, live_server, club, admin):
    page = open_page(live_server.url, admin)
    page.goto("/leagues/club/rosters/")
    page.get_by_label("Roster name").fill("Tuesday")
    page.get_by_label("One person a line").fill("Dana, 7\nMarco, 5.5, #keeper\nYuki\nDana, 4")
    expect(page.get_by_text("is also on line 1")).to_be_visible()
    check_page(page)
    page.get_by_text("Repeated names and other alphabets").click()
    page.get_by_label("Keep repeated names").check()
    expect(page.get_by_text("This one is kept as")).to_be_visible()
    page.get_by_role("button", name="Save the roster").click()
    expect(page.get_by_role("heading", name="4 players")).to_be_visible()

    page.get_by_label("Or a file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"Yuki;6\nLi;8"})
    expect(page.get_by_text("1 new to the league")).to_be_visible()
    page.get_by_role("button", name="Import the list").click()
    expect(page.get_by_text("Added 1 new player and updated 1.")).to_be_visible()
    check_page(page, "roster")

    page.get_by_role("link", name="Rate", exact=True).click()
    page.get_by_label("Your rating of Yuki").fill("6,5")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved 1 rating.")).to_be_visible()
    check_page(page)

    page.get_by_role("link", name="Rules").click()
    page.get_by_label("Pin to a team").check()
    page.get_by_label("Marco").check()
    page.get_by_label("Team number").fill("2")
    page.get_by_role("button", name="Add the rule").click()
    expect(page.get_by_text("Pin to team 2: Marco")).to_be_visible()
    check_page(page)
