import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from squads.discord.services import choose_posts, set_webhook
from squads.models import Webhook
from tests.conftest import api_of, browser_of
from tests.squads.discord.channel import ADDRESS, TOKEN

PAGE, CALL = "/leagues/rift/discord/", "/api/v1/leagues/rift/discord/"


@pytest.mark.parametrize(
    "url",
    [
        "https://discord.com/api/webhooks/12/a-B_3",
        " https://discordapp.com/api/webhooks/12/a-B_3/\n",
        "https://canary.discord.com/api/v10/webhooks/12/a-B_3",
        "https://ptb.discord.com/api/webhooks/12/a-B_3",
    ],
)
def test_discords_own_addresses_are_taken(league, url):
    webhook = set_webhook(league, url)
    assert (webhook.discord_id, webhook.token) == ("12", "a-B_3")


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/12/abc",
        "https://example.org/api/webhooks/12/abc",
        "https://discord.com.example.org/api/webhooks/12/abc",
        "https://discord.com@example.org/api/webhooks/12/abc",
        "https://discord.com:8443/api/webhooks/12/abc",
        "https://discord.com/api/webhooks/12/../../users",
        "https://discord.com/api/webhooks/12/abc?thread_id=3",
        "https://discord.com/api/webhooks/12",
        "https://discord.com/channels/12/34",
    ],
)
def test_other_addresses_are_refused(league, url):
    with pytest.raises(ValidationError, match="not a Discord webhook"):
        set_webhook(league, url)
    assert not Webhook.objects.exists()


def test_pages_show_a_failure_and_never_the_address(admin, channel, clock):
    browser = browser_of(admin)
    refused = browser.post(PAGE, {"url": f"{ADDRESS}/slack"}).text
    assert "not a Discord webhook" in refused
    channel.answer(404)
    saved = browser.post(PAGE, {"url": ADDRESS}, follow=True).text
    assert "Sending a test" in saved
    clock.wait()
    failed = [browser.get(reverse(name, args=["rift"])).text for name in ("discord", "discord-status", "manage")]
    assert all("no longer knows this webhook" in page for page in failed)
    assert not any(TOKEN in page for page in [refused, saved, *failed])


def test_rest_sets_tests_changes_and_removes(admin, channel, clock):
    api = api_of(admin)
    assert api.get(CALL).status_code == 404
    assert api.post(f"{CALL}test/").status_code == 400
    replies = [
        api.put(CALL, {"url": f"{ADDRESS}?"}),
        api.put(CALL, {"url": ADDRESS, "posts_teams": False}),
        api.patch(CALL, {"posts_recaps": False}),
        api.post(f"{CALL}test/"),
    ]
    assert [reply.status_code for reply in replies] == [400, 200, 200, 202]
    assert replies[-1].json()["is_testing"]
    assert not any(TOKEN in reply.text for reply in replies)
    clock.wait()
    assert api.get(CALL).json() == {
        "posts_sign_ups": True,
        "posts_teams": False,
        "posts_results": True,
        "posts_recaps": False,
        "problem": "",
        "is_testing": False,
        "posted_at": "2026-03-03T20:00:00Z",
        "failed_at": None,
    }
    assert api.delete(CALL).status_code == 204
    assert not Webhook.objects.exists()


def test_it_is_for_admins(webhook, member, outsider):
    for someone, status in ((member, 403), (outsider, 404)):
        browser, api = browser_of(someone), api_of(someone)
        replies = [browser.get(PAGE), browser.post(f"{PAGE}remove/"), api.get(CALL), api.post(f"{CALL}test/")]
        assert {reply.status_code for reply in replies} == {status}


def test_an_open_page_does_not_undo_another_admin_s_choice(webhook, admin):
    browser = browser_of(admin)
    seen = browser.get(reverse("discord", args=["rift"])).context["posts_form"]["seen"].value()
    choose_posts(webhook.league, posts_results=False)

    browser.post(reverse("discord-posts", args=["rift"]), {"seen": seen, "posts_teams": "on", "posts_results": "on"})

    webhook.refresh_from_db()
    assert (webhook.posts_teams, webhook.posts_results, webhook.posts_recaps) == (True, False, False)
