from django.urls import reverse
from playwright.sync_api import expect

from rosters.files import Person
from rosters.players.services.ratings import mean_ratings
from tests.browser.conftest import check_page
from tests.people import import_people

NARROW = {"width": 360, "height": 740}
FILE = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name;Age;Quiz\nYuki;31;6\nLi;28;8"}


def test_a_club_is_set_up_on_one_sheet(open_page, live_server, club, admin):
    page = open_page(live_server.url, admin, NARROW)
    page.goto("/leagues/club/rosters/")
    page.get_by_label("One person a line").fill("Dana, 7\nMarco Castellanos, 5.5, #keeper\nYuki\nDana, 4")
    expect(page.get_by_text("is also on line 1")).to_be_visible()
    page.get_by_label("Keep repeated names").check()
    expect(page.get_by_text("This one is kept as")).to_be_visible()
    page.get_by_role("button", name="Add players").click()
    expect(page.get_by_role("heading", name="4 players")).to_be_visible()

    page.get_by_text("Upload a file").click()
    page.get_by_label("Or a file").set_input_files(FILE)
    page.get_by_role("combobox", name="Quiz").select_option("rating")
    expect(page.get_by_text("your rating: none → 6")).to_be_visible()
    check_page(page, "sheet-asking")
    page.get_by_role("button", name="Make these changes").click()
    expect(page.get_by_text("Added 1 new player and updated 1.")).to_be_visible()

    page.get_by_label("Your rating of Yuki").fill("6,5")
    page.get_by_text("New rule").click()
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Add the rule").click()
    page.get_by_label("Tags of Li").fill("keeper")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved the changes to 2 players.")).to_be_visible()

    page.get_by_text("New rule").click()
    page.get_by_label("Pin to a team").check()
    page.get_by_role("checkbox", name="Marco").check()
    page.get_by_label("Team number").fill("2")
    page.get_by_role("button", name="Add the rule").click()
    expect(page.get_by_text("Pin to team 2: Marco")).to_be_visible()

    page.get_by_label("One person a line").fill("Noor, 3\nOle")
    page.get_by_text("Put them in a new roster").click()
    page.get_by_label("Name of the new roster").fill("Juniors")
    page.get_by_role("button", name="Add players").click()
    page.get_by_role("button", name="Take Ole off the roster").click()
    expect(page.get_by_role("heading", name="1 player", exact=True)).to_be_visible()
    check_page(page, "sheet-of-a-roster")


def test_saving_a_quick_draw_asks_before_it_changes_a_player(open_page, live_server, club, admin):
    import_people(club.memberships.get(user=admin.user), [Person("Sam", 8)], "Thursday")
    page = open_page(live_server.url, admin, NARROW)
    page.goto(reverse("quick"))
    page.locator("#quick [name=text]").fill("Sam, 1\nBo, 2")
    page.get_by_role("button", name="Make teams").click()
    page.get_by_text("Save these people as a roster").click()
    page.get_by_label("Roster name").fill("Juniors")
    page.get_by_role("button", name="Save roster").click()
    expect(page.get_by_text("your rating: 8 → 1")).to_be_visible()
    check_page(page, "quick-save-asking")
    page.get_by_role("button", name="Only add what is new").click()
    expect(page.get_by_text("Saved as the roster Juniors.")).to_be_visible()
    assert sorted(mean_ratings(club).values()) == [2, 8]
