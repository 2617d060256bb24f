from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from squads.discord.delivery import deliver
from squads.discord.services import set_webhook
from squads.models import Webhook
from tests.squads.discord.channel import ADDRESS, open_channel


@pytest.fixture
def channel(settings):
    with open_channel() as channel:
        settings.DISCORD_URL = channel.url
        yield channel


class Clock:
    now = datetime(2026, 3, 3, 20, tzinfo=UTC)

    def wait(self, **span):
        """Let time pass, and then the worker run more often than it needs to."""
        self.now += timedelta(**span)
        for webhook in Webhook.objects.all():
            for _ in range(12):
                deliver(webhook.pk)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def webhook(league, channel, clock):
    return set_webhook(league, ADDRESS)


@pytest.fixture
def organiser(club, owner, channel, clock):
    """The owner of a rated club that has a webhook."""
    set_webhook(club, ADDRESS)
    return club.memberships.get(user=owner.user)
