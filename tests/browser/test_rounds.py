from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, check_page, copied, settle
from tests.browser.test_draws import press
from tests.squads.draws.conftest import organiser, roster  # noqa: F401

# An invented class.
PUPILS = """Aiko Amara Ben Carmen Chidi Dev Elif Emil Fatima Finn Grace Hugo Imani Isla Jonas Kai
Leila Luca Maya Mei Nikolai Omar Priya Quinn Rosa Sami Tariq Wilhelmina""".split()  # noqa: SIM905


def row_of(page, name):
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


def test_a_teacher_runs_a_workshop_of_four_rounds(open_page, live_server):
    page = open_page(live_server.url)
    page.goto("/")
    page.get_by_label("Who is playing?").fill("\n".join(PUPILS))
    press(page, "Groups of 4")
    page.get_by_label("Rounds", exact=True).fill("4")
    press(page, "Plan the rounds")
    expect(page.locator(".verdict")).to_have_text("No pair meets twice. This is the best possible.")
    check_page(page, "rounds-planned")
    played = copied(page).partition("ROUND 3")[0]

    page.get_by_text("Someone arrives or leaves", exact=True).click()
    page.get_by_label("When?").select_option(label="After round 2")
    page.locator("#result").get_by_role("checkbox", name="Hugo").check()
    page.get_by_label("Who arrives?").fill("Ben")
    press(page, "Plan the remaining rounds again")
    expect(page.locator("#replan-refusal")).to_have_text("Already here: Ben.")
    page.get_by_label("Who arrives?").fill("Zoe")
    check_page(page, "rounds-changing")
    press(page, "Plan the remaining rounds again")
    expect(page.get_by_text("Hugo left after round 2. Zoe arrived for round 3.")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("No pair meets twice")
    assert copied(page).startswith(played)

    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Plan the rounds")
    page.reload()
    page.get_by_label("By person").check()
    expect(row_of(page, "Zoe")).to_contain_text(["Away", "Away", "Team", "Team"])
    expect(row_of(page, "Hugo")).to_contain_text(["Team", "Team", "Away", "Away"])
    assert page.locator(".by-person").evaluate("table => table.scrollWidth <= table.clientWidth")
    check_page(page, "rounds-by-person")
    page.emulate_media(media="print")
    expect(page.locator("#result :is(table, .squad, .switch, .folds):visible")).to_have_count(1)
    page.emulate_media(media="screen")
    with page.expect_download() as download:
        press(page, "CSV")
    assert "Zoe,,,Team" in download.value.path().read_text()

    page.set_viewport_size(DESKTOP)
    press(page, "On the wall")
    press(page, "The next round")
    press(page, "Add a QR code")
    expect(page.get_by_alt_text("A QR code")).to_be_visible()
    settle(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#round-title")).to_have_text("Round 3 of 4")
    expect(page.locator(".round:visible")).to_contain_text("Zoe")
    check_page(page, "rounds-wall")
    page.get_by_role("link", name="Close").click()
    expect(page.get_by_role("heading", name="Round 2 Played")).to_be_visible()
    check_page(page, "rounds-shared")


def test_a_league_plans_rounds_and_someone_arrives(open_page, live_server, organiser, roster):  # noqa: F811
    page = open_page(live_server.url, organiser.user)
    page.goto("/leagues/club/draws/")
    page.get_by_text("or many rounds").click()
    page.get_by_label("Jo").uncheck()
    press(page, "Groups of 4")
    check_page(page)
    press(page, "Plan the rounds")
    page.get_by_text("Someone arrives or leaves").click()
    page.get_by_label("When?").select_option(label="After round 1")
    page.get_by_label("Jo").check()
    press(page, "Plan the remaining rounds again")
    expect(page.get_by_text("Jo arrived for round 2.")).to_be_visible()
    check_page(page, "rounds-saved")
