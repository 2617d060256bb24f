from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.cache import cache

from rosters.common import background
from rosters.models import Membership
from squads.discord.app.nights.delivery import BATCH
from squads.tasks import sweep_outbox
from tests.conftest import join
from tests.squads.discord.app.conftest import connect, linked

TUESDAY_NOON = datetime(2026, 3, 3, 12, tzinfo=UTC)


class Worker:
    """Celery's queue and beat, on a clock that the test moves."""

    def __init__(self, clock):
        self.clock, self.queue, self.seconds = clock, [], 0

    def take(self, task, *args, countdown=0):
        self.queue.append((self.seconds + countdown, task, args))

    def wait(self, **span):
        """With no span, for as long as an edit takes. Beat only gets a turn in half a minute or more."""
        span = timedelta(**span) or BATCH
        self.clock.shift(span)
        self.seconds += span.total_seconds()
        if span >= timedelta(seconds=30):
            sweep_outbox()
        while due := next((job for job in self.queue if job[0] <= self.seconds), None):
            self.queue.remove(due)
            due[1](*due[2])

    def restart(self):
        """All that is not in the database is lost."""
        self.queue.clear()
        cache.clear()


@pytest.fixture
def worker(discord, monkeypatch, settings):
    settings.TIME_ZONE, settings.PUBLIC_URL = "UTC", "https://evensides.test"
    with time_machine.travel(TUESDAY_NOON, tick=False) as clock:
        worker = Worker(clock)
        monkeypatch.setattr(background, "send_task", worker.take)
        yield worker


@pytest.fixture
def host(worker, owner):
    """The owner of a League of Legends league that is run in the channel."""
    connect(owner.league)
    return linked(owner)


def people_of(players):
    """Gives each player a login that Discord knows."""
    people = []
    for player in players:
        member = join(player.league, player.name, Membership.Level.MEMBER)
        player.league.players.filter(pk=player.pk).update(user=member.user)
        people.append(linked(member))
    return people


def live(message):
    return [label for label, button in message.controls.items() if not button.get("disabled")]


def line(message, label):
    """The names after a label in bold."""
    [found] = (each for each in message.content.splitlines() if each.startswith(f"**{label}"))
    return [name.split(" (")[0] for name in found.partition("**: ")[2].split(", ")]
