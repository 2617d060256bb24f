"""A week on a phone, with the taps counted."""

import pytest
from playwright.sync_api import expect

from rosters.models import Player
from squads.nights.services.nights import finish
from tests.browser.conftest import check_page, copied, settle
from tests.squads.nights.helpers import play
from tests.squads.signup.helpers import say_in, say_out

SMALL_PHONE = {"width": 360, "height": 740}
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Maximiliana Featherstonehaugh"]


class Thumb:
    def __init__(self, page):
        self.page, self.taps = page, 0
        page.on("dialog", self.agree)

    def agree(self, dialog):
        self.taps += 1
        dialog.accept()

    def tap(self, name, role="button"):
        self.taps += 1
        self.page.get_by_role(role, name=name, exact=True).click()

    def choose(self, label, option):
        self.taps += 2
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def type(self, label, text):
        self.taps += 1 + len(text)
        self.page.get_by_label(label, exact=True).fill(text)

    def count(self):
        taps, self.taps = self.taps, 0
        return taps


@pytest.fixture
def players(club):
    return Player.objects.bulk_create(Player(league=club, name=name) for name in NAMES)


def test_a_week_from_planning_to_next_weeks_answer(live_server, open_page, club, admin, players):
    host = club.memberships.get(user=admin.user)
    organiser = Thumb(page := open_page(live_server.url, admin, SMALL_PHONE))
    page.goto(club.get_absolute_url())
    organiser.tap("Plan a night", "link")
    organiser.choose("Day", "Thursday 4 June")
    organiser.choose("Time", "19:30")
    organiser.type("Places", "10")
    check_page(page, "sign-up-plan")
    organiser.tap("Plan it")
    expect(page.get_by_role("heading", name="Thursday 4 June, 19:30 UTC")).to_be_visible()
    link = copied(page, "Share the link").split()[-1]
    assert organiser.count() + 1 == 10  # The last one shares the link.

    night = club.nights.get()
    say_in(night, *players[1:12])
    say_out(night, players[1])
    player = Thumb(phone := open_page(live_server.url, viewport=SMALL_PHONE))
    phone.goto(link)
    check_page(phone, "sign-up-names")
    player.tap("Ann")
    player.tap("In")
    expect(phone.get_by_text("Ann, you are number 1 on the waiting list.")).to_be_visible()
    assert player.count() == 2

    page.reload()
    page.get_by_text("Answer for someone").click()
    page.get_by_role("button", name="Cy is out").click()
    expect(page.get_by_role("button", name="Cy is out")).to_have_attribute("aria-pressed", "true")
    page.get_by_text("Who answered how").click()
    check_page(page, "sign-up-organiser")
    phone.reload()
    expect(phone.get_by_text("Ann, a place came free: you are in.")).to_be_visible()
    check_page(phone, "sign-up-promoted")

    organiser.tap("Start")
    expect(page.locator("#night")).to_contain_text("Ann")
    assert organiser.count() == 2  # The second confirms, since it is days early.
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # The phone is woken.
    expect(phone.locator(".squad")).to_have_count(2)
    check_page(phone, "sign-up-teams")

    night.refresh_from_db()
    play(host, night)
    finish(host, night)
    phone.add_init_script("navigator.share = async ({ text }) => (window.shared = text)")
    phone.goto(link)
    expect(phone.get_by_role("heading", name="Thursday 11 June, 19:30 UTC")).to_be_visible()
    check_page(phone, "sign-up-recap")
    expect(phone.get_by_role("button", name="In", exact=True)).to_be_in_viewport()
    player.tap("In")
    expect(phone.get_by_text("Ann, you are in.")).to_be_visible()
    assert player.count() == 1
    settle(phone)
    player.tap("Share the recap")
    assert "Won 1, lost 0" in phone.evaluate("shared")
