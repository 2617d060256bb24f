from playwright.sync_api import expect

from rosters.models import League, User
from squads.discord.delivery import deliver
from squads.models import Webhook
from tests.browser.conftest import check_page
from tests.conftest import PASSWORD
from tests.squads.discord.channel import ADDRESS, open_channel


def test_an_owner_connects_discord_and_later_takes_everything_away(open_page, live_server, owner, settings):
    page = open_page(live_server.url, owner)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/leagues/rift/discord/")
    check_page(page, "discord-new")
    page.get_by_label("Webhook URL").fill(ADDRESS)
    page.get_by_role("button", name="Save and test").click()
    expect(page.get_by_text("Sending a test message")).to_be_visible()
    with open_channel() as channel:
        settings.DISCORD_URL = channel.url
        deliver(Webhook.objects.get().pk)
    expect(page.get_by_text("It works.")).to_be_visible()

    page.get_by_label("Results").uncheck()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Your choice of posts is saved")).to_be_visible()
    assert not Webhook.objects.get().posts_results
    check_page(page)
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", name="Add a webhook")).to_be_visible()

    page.goto("/account/delete/")
    check_page(page)
    page.get_by_role("link", name="download it first").click()
    check_page(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the league").click()
    assert download.value.suggested_filename == "rift.zip"

    page.goto("/leagues/rift/delete/")
    check_page(page)
    page.get_by_label("Type the league's name").fill("Rift Night")
    page.get_by_role("button", name="Delete the league").click()
    expect(page.get_by_text("Rift Night is deleted")).to_be_visible()
    page.goto("/account/delete/")
    page.get_by_label("Type your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    assert not League.objects.exists()
    assert not User.objects.exists()
