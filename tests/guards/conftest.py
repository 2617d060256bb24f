from datetime import timedelta

import pytest
import time_machine
from django.db import transaction

from rosters.models import ApiToken
from tests.guards.world import Site, unhindered
from tests.repeatable import NOON, restart_ids, seeded_secrets

ONCE_MADE = NOON + timedelta(minutes=10)


@pytest.fixture(scope="package")
def site(django_db_setup, django_db_blocker):
    """Made once and never committed."""
    with django_db_blocker.unblock(), transaction.atomic(), unhindered():
        restart_ids()
        with time_machine.travel(NOON), seeded_secrets("site"):
            site = Site()
        ApiToken.objects.update(last_used_on=ONCE_MADE.date())
        yield site
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def same_ids():
    """They count on from the site's."""


@pytest.fixture(autouse=True)
def same_time(time_machine):
    """The clock stands still, or two reads of a page could differ by a "1 minute ago"."""
    time_machine.move_to(ONCE_MADE, tick=False)


@pytest.fixture(params=["lol", "rated"])
def scene(request, site, db):
    return getattr(site, request.param)
