from playwright.sync_api import expect

from rosters.players.services.players import add_player
from tests.browser.conftest import check_page
from tests.squads.discord.app.conftest import connect, discord  # noqa: F401
from tests.squads.discord.stand_in import SETTINGS, Person

LABELS = ["Application ID", "Public key", "Bot token", "Client secret"]


def test_the_sites_admin_sets_the_app_up(discord, settings, live_server, open_page, site_admin):  # noqa: F811
    page = open_page(live_server.url, site_admin)
    for name in SETTINGS:
        setattr(settings, name, "")
    page.goto("/site/discord/")
    for label, value in zip(LABELS, SETTINGS.values(), strict=True):
        page.get_by_label(label).fill(value)
    page.get_by_role("button", name="Check and save").click()
    expect(page.get_by_text("These commands are registered")).to_be_visible()
    page.get_by_role("button", name="Test", exact=True).click()
    expect(page.get_by_text("the app is not ready")).to_be_visible()
    check_page(page)


def test_an_admin_lets_someone_in_who_then_logs_in(discord, live_server, open_page, league, admin):  # noqa: F811
    page, pia = open_page(live_server.url, admin), Person("pia")
    page.goto("/leagues/rift/discord/")
    check_page(page, "discord-steps")
    connect(league)
    add_player(league, "Quill")
    discord.submit(discord.command(pia, "stats"), "Quill#EUW")
    page.reload()
    check_page(page, "discord-channel")
    page.get_by_role("button", name="Let pia in").click()
    expect(page.get_by_text("Quill is in.")).to_be_visible()

    discord.logged_in = pia
    page = open_page(live_server.url)
    page.goto("/account/")
    check_page(page, "discord-login")
    page.get_by_role("link", name="Log in with Discord").click()
    expect(page.get_by_role("link", name="Set a password")).to_be_visible()
    check_page(page, "discord-account")
