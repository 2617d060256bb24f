from playwright.sync_api import expect

from rosters.accounts.services.setup import setup_path
from tests.browser.conftest import check_page, copied, settle
from tests.conftest import PASSWORD


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def sign_up(page, username, button):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    press(page, button)


def test_from_the_first_start_to_a_friend_with_their_player(open_page, live_server):
    host = open_page(live_server.url)
    host.goto(setup_path())
    check_page(host, "setup")
    sign_up(host, "sam", "Create admin account")
    press(host.get_by_label("Site", exact=True), "Leagues", "link")
    check_page(host, "no-leagues")

    press(host, "New league", "link")
    host.get_by_label("Name").fill("Friday Night")
    host.get_by_label("Any other game").check()
    expect(host.get_by_label("Calibrated")).to_be_hidden()
    host.get_by_label("League of Legends").check()
    check_page(host)
    press(host, "Create league")

    host.goto("/leagues/friday-night/members/")
    press(host, "Make a link")
    link = copied(host)

    friend = open_page(live_server.url)
    friend.goto(link)
    check_page(friend, "join")
    sign_up(friend, "dana", "Create account and join")
    check_page(friend)
    friend.get_by_label("Your name").fill("Dana")
    press(friend, "That's me")
    expect(friend.get_by_text("An admin will confirm that you are")).to_be_visible()

    host.reload()
    check_page(host)
    press(host, "Approve")
    expect(host.get_by_text("Plays as Dana", exact=True)).to_be_visible()
    press(host, "Edit dana", "link")
    check_page(host, "member")


def test_logging_in_by_keyboard_and_making_a_token(open_page, live_server, site_admin, league, member):
    league.memberships.create(user=site_admin, level="owner")
    page = open_page(live_server.url)
    page.goto("/account/")
    check_page(page)
    page.get_by_label("Username").focus()
    for text, key in (("Sam", "Tab"), (PASSWORD, "Enter")):
        page.keyboard.type(text)
        page.keyboard.press(key)

    press(page, "New token", "link")
    page.get_by_label("What is it for?").fill("Discord bot")
    check_page(page)
    press(page, "Create token")
    settle(page)
    headers = {"Authorization": f"Bearer {page.locator('pre').inner_text()}"}
    assert open_page(live_server.url).request.get("/api/v1/me/", headers=headers).json()["username"] == "sam"

    for path in ("/account/", "/leagues/", "/site/users/", "/leagues/rift/settings/"):
        page.goto(path)
        check_page(page)
