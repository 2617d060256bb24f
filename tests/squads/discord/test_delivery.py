import logging
from contextlib import closing
from datetime import timedelta
from importlib.metadata import version

import pytest
import requests
from django.db import connection

from squads.discord import client, delivery
from squads.discord.leases import LEASE
from squads.discord.services import send_test, set_webhook
from squads.models import Post, Webhook
from squads.results.services.recording import record_game
from squads.tasks import sweep_outbox
from tests.conftest import PASSWORD
from tests.processes import wait_until
from tests.squads.discord.channel import ADDRESS, TOKEN
from tests.squads.nights.helpers import summoners


@pytest.fixture
def two_results(webhook, owner, clock):
    """Blue's win and then Red's, both due."""
    teams = [[player] for player in summoners(owner.league, 2)]
    for winner in (0, 1):
        record_game(owner, teams, winner)
    clock.now += timedelta(seconds=5)


def winners(channel):
    return [message.split()[0].strip("*") for message in channel.messages]


def failure():
    return Webhook.objects.get().failure


@pytest.mark.parametrize(
    ("status", "headers", "body"),
    [
        (429, {"Retry-After": 1}, '{"retry_after": 41.5}'),
        (429, {"Retry-After": 42}, "<html>"),
        (200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 41.5}, "{}"),
    ],
)
def test_rate_limits_are_waited_out_in_order(two_results, channel, clock, status, headers, body):
    channel.answer(status, headers, body)
    clock.wait()
    clock.wait(seconds=41)
    assert (len(channel.calls), failure()) == (1, "")
    clock.wait(seconds=1)
    assert winners(channel) == ["Blue", "Red"]


@pytest.mark.parametrize("stated", ["soon", "nan", "-1", "1e99"])
def test_a_senseless_wait_is_bounded(webhook, channel, stated):
    channel.answer(429, {"Retry-After": stated})
    assert 0 < client.send(webhook, "Hello").wait <= client.LONGEST_WAIT


def test_an_outage_is_shown_retried_and_forgotten(two_results, channel, clock):
    channel.answer(502)
    clock.wait()
    assert (len(channel.calls), failure()) == (1, "outage")
    clock.wait(seconds=5)
    assert (winners(channel), failure()) == (["Blue", "Red"], "")


def test_retries_end(two_results, channel, clock):
    channel.answer(500, times=5)
    for seconds in (0, *delivery.RETRY_SECONDS):
        clock.wait(seconds=seconds)
    assert winners(channel) == ["Red"]


@pytest.mark.parametrize("status", [400, 307])
def test_a_refused_or_redirected_post_is_not_sent_again(webhook, league, channel, clock, status):
    channel.answer(status, {"Location": f"{channel.url}/elsewhere"})
    send_test(league)
    clock.wait(minutes=1)
    assert [path for path, _ in channel.calls] == [f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true"]
    assert failure() == "refused"


def test_a_deleted_webhook_is_left_alone_until_it_is_replaced(two_results, owner, channel, clock):
    channel.answer(404, body='{"message": "Unknown Webhook", "code": 10015}')
    clock.wait()
    teams = [[player] for player in owner.league.players.all()]
    record_game(owner, teams, 0)
    clock.wait(minutes=1)
    assert (len(channel.calls), failure()) == (1, "gone")

    set_webhook(owner.league, f"{ADDRESS}2")
    record_game(owner, teams, 1)
    clock.wait(minutes=1)
    assert (winners(channel), failure()) == (["Red"], "")


def test_old_news_is_dropped(two_results, channel, clock):
    clock.wait(minutes=31)
    assert (channel.calls, failure(), Post.objects.count()) == ([], "stale", 0)


@pytest.mark.django_db(transaction=True)
def test_a_second_worker_sends_nothing_while_the_first_is_sending(two_results, channel, clock):
    def rival():
        with closing(connection):
            delivery.deliver(Webhook.objects.get().pk)

    channel.before_answering = rival
    clock.wait()
    assert (winners(channel), len(channel.calls), failure()) == (["Blue", "Red"], 2, "")


@pytest.mark.parametrize(
    ("address", "named"), [("", "http://localhost"), ("https://lag.example", "https://lag.example")]
)
def test_the_sender_is_named_as_discord_requires(two_results, channel, clock, settings, address, named):
    settings.PUBLIC_URL = address
    clock.wait()
    assert channel.user_agent.startswith(f"DiscordBot ({named}, {version('evensides')})")


def test_the_sweep_resumes_after_a_killed_worker(two_results, clock, monkeypatch, django_capture_on_commit_callbacks):
    woken = []
    monkeypatch.setattr(delivery.deliver, "apply_async", lambda args, countdown: woken.append(args))
    Webhook.objects.update(resumes_at=clock.now + LEASE)
    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            sweep_outbox()
        clock.now += LEASE
    assert woken == [(Webhook.objects.get().pk,)]


@pytest.mark.parametrize("damage", [{"kind": "unknown"}, {"kind": "teams"}, {"result": None}])
def test_a_post_that_cannot_be_worded_does_not_hold_up_the_rest(two_results, channel, clock, damage):
    Post.objects.filter(pk=Post.objects.first().pk).update(**damage)
    delivery.deliver(Webhook.objects.get().pk)
    assert failure() == "fault"
    clock.wait()
    assert (winners(channel), Post.objects.count()) == (["Red"], 0)


def test_the_token_is_in_no_log(two_results, channel, clock, settings, caplog):
    caplog.set_level(logging.DEBUG)
    delivery.deliver(Webhook.objects.get().pk)
    channel.shutdown()
    channel.server_close()
    clock.wait()
    assert failure() == "outage"
    assert "/webhooks/" in caplog.text
    assert TOKEN not in caplog.text


def test_a_served_site_posts_through_its_own_worker(site, channel):
    site.env |= {"DISCORD_URL": channel.url, "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.slow_beat_settings"
    site.run("createsuperuser", "--noinput", "--username", "sam")
    with requests.Session() as api:
        api.headers["Authorization"] = f"Bearer {site.run('create_token', 'sam').strip()}"
        site.serve()
        api.post(f"{site.url}/api/v1/leagues/", json={"name": "Club"}).raise_for_status()
        discord = f"{site.url}/api/v1/leagues/club/discord/"
        api.put(discord, json={"url": ADDRESS}).raise_for_status()
        channel.answer(429, body='{"retry_after": 0.2}')
        api.post(f"{discord}test/").raise_for_status()
        wait_until(lambda: api.get(discord).json()["posted_at"])
    assert channel.messages == ["**Test** · Club\nEvensides can post in this channel."]
