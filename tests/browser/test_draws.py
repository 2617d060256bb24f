import struct

import pytest
from django.test import RequestFactory
from playwright.sync_api import expect

from squads.models import Share
from squads.sheets.public import Group, Named
from squads.sheets.wall import wall_page
from tests.browser.conftest import DESKTOP, check_page, copied, see_toast, settle
from tests.conftest import PASSWORD
from tests.squads.draws.conftest import organiser, roster  # noqa: F401


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def person(page, name):
    return page.locator(".person", has_text=name)


@pytest.fixture
def front_page(open_page, live_server):
    page = open_page(live_server.url)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    return page


def test_a_visitor_draws_changes_and_shares_teams(front_page, open_page, live_server):
    page = front_page
    check_page(page)
    press(page, "Load example")
    expect(page.locator("#count")).to_have_text("12 people, 11 rated")
    press(page, "Five-a-side")
    expect(page.locator("#plan")).to_have_text("2 teams of 5 and 2 substitutes")
    page.get_by_text("Rules: together").click()
    with page.expect_response("**/preview/"):
        page.get_by_role("checkbox", name="Hana").check()
    page.get_by_role("checkbox", name="Emeka").check()
    press(page, "Together")
    expect(page.get_by_label("Keep together")).to_have_value("Emeka, Hana")
    page.get_by_label("Spread evenly").fill("keeper")
    page.get_by_text("Captains, team names").click()
    page.get_by_label("Captains").select_option("strongest")
    page.get_by_label("Team names").select_option("colors")
    press(page, "Make teams")
    expect(page.locator(".verdict")).to_contain_text("best possible")
    press(page, "Re-roll")
    expect(page.get_by_text("The second draw")).to_be_visible()

    person(page, "Emeka").click()
    check_page(page, "quick-draw")
    page.get_by_role("button", name="Move here").first.click()
    expect(page.locator(".verdict")).to_contain_text("Changed by hand")
    expect(page.get_by_text("“keep Emeka and Hana together” is broken")).to_be_visible()
    page.get_by_text("Rename the teams").click()
    page.get_by_label("One name a line").fill("Bibs\nShirts")
    press(page, "Save names")
    expect(page.get_by_role("heading", name="Shirts")).to_be_visible()

    assert not any(map(str.isdigit, copied(page)))
    page.emulate_media(media="print")
    expect(person(page, "Emeka")).to_be_visible()
    expect(page.locator(".rated:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    page.get_by_label("Include ratings").check()
    assert "- Emeka, 9" in copied(page)
    with page.expect_download() as download:
        press(page, "CSV")
    assert ",,9" in download.value.path().read_text()
    page.get_by_label("Include ratings").uncheck()

    press(page, "Share link")
    link = copied(page, "Copy link")
    stranger = open_page(live_server.url)
    stranger.goto(link)
    assert copied(stranger) == copied(page)
    expect(stranger.get_by_role("button", name="Delete")).to_have_count(0)
    page.goto(link)
    check_page(page, "share")
    press(page, "Delete this link")
    expect(page.get_by_text("are deleted")).to_be_visible()
    assert not Share.objects.exists()


def test_people_are_swapped_with_the_keyboard(front_page):
    page = front_page
    page.get_by_label("Who is playing?").fill("Ann, 70\nBo, 60\nCy, 40\nDi, 30")
    page.get_by_label("How many").press("Enter")
    expect(page.locator("[data-gap]")).to_have_text("0.0")
    settle(page)
    person(page, "Di").press("Enter")
    person(page, "Bo").press("Space")
    expect(page.locator("[data-gap]")).to_have_text("30.0")
    expect(person(page, "Di")).to_be_focused()


def test_a_faulty_list_stays_in_the_box_and_an_upload_lands_there(front_page):
    page = front_page
    box = page.get_by_label("Who is playing?")
    box.fill("Emma\nBo\nEmma")
    press(page, "Make teams")
    expect(page.locator("#list-notes")).to_contain_text("Line 3")
    expect(box).to_have_value("Emma\nBo\nEmma")
    press(page, "Keep repeated names, numbered")
    expect(page.locator("#plan")).to_have_text("1 team of 2 and 1 team of 1")

    page.get_by_text("Upload a list").click()
    content = "\r\n".join(["Name;Rating", "Юлия;7,5", "Илия;4"]).encode("windows-1251")
    page.get_by_label("A CSV, text").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    expect(page.locator("#upload-notes")).to_contain_text("windows-1252")
    page.get_by_label("Language of the file").select_option("windows-1251")
    expect(box).to_have_value(content.decode("windows-1251").replace("\r", ""))
    expect(page.locator("#count")).to_have_text("2 people, 2 rated")


def test_a_quick_draw_survives_logging_in_and_becomes_a_roster(front_page, club):
    page = front_page
    press(page, "Load example")
    press(page, "Make teams")
    teams = copied(page)
    page.get_by_text("Save these people").click()
    page.get_by_role("link", name="Log in to save one").click()
    log_in(page)
    assert copied(page) == teams
    expect(page.locator("#count")).to_have_text("12 people, 11 rated")
    page.get_by_text("Save these people").click()
    page.get_by_label("Roster name").fill("Thursday")
    press(page, "Save roster")
    expect(page.get_by_text("12 ticked")).to_be_visible()
    assert club.rosters.get().name == "Thursday"


def test_an_admin_draws_those_who_are_here(open_page, live_server, organiser, roster):  # noqa: F811
    page = open_page(live_server.url, organiser, DESKTOP)
    page.goto("/leagues/club/draws/")
    page.get_by_label("Jo").uncheck()
    page.get_by_text("Options for one game").click()
    expect(page.get_by_text("9 here: 1 team of 5 and 1 team of 4")).to_be_visible()
    press(page, "Just one game")
    for count in ("second", "third", "fourth"):
        press(page, "Re-roll")
        expect(page.get_by_text(f"The {count} draw")).to_be_visible()
    person(page, "Ann").click()
    page.get_by_role("button", name="Move here").click()
    expect(page.get_by_text("The fourth draw, changed by hand")).to_be_visible()
    expect(person(page, "Ann")).to_be_focused()
    check_page(page, "saved-draw")
    assert "1371" not in copied(page)
    page.get_by_label("Include ratings").check()
    assert "Ann, 1371" in copied(page)
    with page.expect_download() as download:
        press(page, "CSV")
    assert "1371" in download.value.path().read_text()
    page.emulate_media(media="print")
    expect(page.get_by_text("1371", exact=True)).to_be_visible()
    page.emulate_media(media="screen")
    page.get_by_role("link", name="New draw").click()
    expect(page.get_by_label("Jo")).not_to_be_checked()
    check_page(page, "new-draw")


def log_in(page):
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")


def test_what_was_read_is_mended_with_a_tap_and_edits_count_on_a_reroll(front_page):
    page = front_page
    box, count = page.get_by_label("Who is playing?"), page.locator("#count")
    rows = ["Ann, 12, F", "Bo, 14, M", "Cy, 16, M", "Di, 9, F", "Ed, 11, M", "Flo, 13, F"]
    box.fill("\n".join(["Name, Maths, Gender", "Points Possible, 20,", *rows]))
    expect(count).to_have_text("6 people")
    page.get_by_label("Maths").select_option("rating")
    press(page, "Put in line 2")
    expect(count).to_have_text("7 people, 7 rated")
    press(page, "Leave out Cy")
    expect(count).to_have_text("6 people, 6 rated, 1 out")
    press(page, "Make teams")
    expect(person(page, "Points Possible")).to_be_visible()

    box.fill(box.input_value().replace("Points", "Gus, 10, M\nPoints"))
    expect(page.get_by_text("from before your last edit")).to_be_visible()
    press(page, "Re-roll")
    expect(person(page, "Gus")).to_be_visible()
    expect(page.locator(".person")).to_have_count(7)
    expect(page.get_by_text("from before your last edit")).to_be_hidden()
    page.get_by_label("Mix evenly").check()
    expect(page.get_by_text("The teams are mixed by gender.")).to_be_visible()
    press(page, "Balance by totals")
    expect(page.get_by_role("button", name="Balance by averages")).to_be_visible()
    expect(page.get_by_label("Mix evenly")).to_be_checked()
    check_page(page, "what-was-read")


def test_an_upload_asks_before_it_replaces_typing(open_page, live_server):
    page = open_page(live_server.url)  # which says no to every question
    page.goto("/")
    page.get_by_label("Who is playing?").fill("Ann\nBo")
    page.get_by_text("Upload a list").click()
    page.get_by_label("A CSV, text").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"Cy\nDi"})
    see_toast(page, "Your list is kept")
    expect(page.get_by_label("Who is playing?")).to_have_value("Ann\nBo")


def test_a_draw_outlasts_a_login_in_another_tab_but_not_a_logout(front_page, club):
    page, other = front_page, front_page.context.new_page()
    press(page, "Load example")
    press(page, "Make teams")
    other.goto("/login/")
    log_in(other)
    other.goto("/account/")
    press(page, "Re-roll")
    expect(page.get_by_text("The second draw")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The second draw")).to_be_visible()
    press(other, "Log out")
    expect(page.get_by_text("Your teams appear here")).to_be_visible()
    expect(page.get_by_label("Who is playing?")).to_have_value("")
    assert "Dana" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_logging_out_wipes_the_tabs_own_draw(open_page, live_server, organiser):  # noqa: F811
    page = open_page(live_server.url, organiser)
    page.goto("/draw/")
    press(page, "Load example")
    page.get_by_role("link", name="Your account").click()
    assert "Dana" in page.evaluate("JSON.stringify(sessionStorage)")
    with page.expect_navigation():
        press(page, "Log out")
    assert "Dana" not in page.evaluate("JSON.stringify(sessionStorage)")


def type_size(page):
    return page.locator(".round:visible li").first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)")


def test_teams_go_on_the_wall_and_into_files(front_page):
    page = front_page
    page.set_viewport_size(DESKTOP)
    names = ["김민수", "محمد", "Юлия", "Anna-Lena Schmidt", *(f"Pupil {chr(65 + n)}x" for n in range(26))]
    page.get_by_label("Who is playing?").fill("\n".join(f"{name}, {70 + n}" for n, name in enumerate(names)))
    press(page, "Groups of 4")
    press(page, "Make teams")
    with page.expect_download() as text:
        press(page, "Text")
    assert text.value.path().read_text() == copied(page) + "\n"
    with page.expect_download() as picture:
        press(page, "Picture")
    content = picture.value.path().read_bytes()
    assert content.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", content[16:24])) > 800

    press(page, "On the wall")
    expect(page.get_by_text("Anna-Lena Schmidt")).to_be_visible()
    assert not Share.objects.exists()
    press(page, "Add a QR code")
    expect(page.get_by_role("img", name="A QR code")).to_be_visible()
    check_page(page, "wall")
    assert type_size(page) >= 32
    assert page.locator(".rounds").evaluate("wall => wall.scrollHeight <= wall.clientHeight")
    page.get_by_role("link", name="Close").click()
    expect(page.get_by_role("button", name="Delete this link")).to_be_visible()


def test_arrow_keys_go_through_the_rounds_on_a_wall(front_page):
    rounds = [[Group("Oak", [Named("Ann")]), Group("Elm", [Named(name)])] for name in ("Bo", "Cy")]
    reply = wall_page(RequestFactory().get("/"), "Workshop", rounds, back="/")
    page = front_page
    page.route("**/rounds-on-a-wall/", lambda route: route.fulfill(body=reply.content, content_type="text/html"))
    page.goto("/rounds-on-a-wall/")
    for key, name, title in [
        ("ArrowRight", "Cy", "2 of 2"),
        ("ArrowRight", "Cy", "2 of 2"),
        ("ArrowLeft", "Bo", "1 of 2"),
    ]:
        page.keyboard.press(key)
        expect(page.locator("li:visible")).to_have_text(["Ann", name])
        expect(page.locator("#round-title")).to_contain_text(title)
