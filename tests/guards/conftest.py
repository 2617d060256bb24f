import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from rosters.models import ApiToken
from tests.guards.world import Site, unhindered


@pytest.fixture(scope="package")
def site(django_db_setup, django_db_blocker):
    """Made once and never committed.

    Once it is made the clock stands still, or two reads of a page could differ by a "1 minute ago".
    """
    with django_db_blocker.unblock(), transaction.atomic(), unhindered():
        site = Site()
        with time_machine.travel(timezone.now(), tick=False):
            ApiToken.objects.update(last_used_on=timezone.now().date())
            yield site
        transaction.set_rollback(True)


@pytest.fixture(params=["lol", "rated"])
def scene(request, site, db):
    return getattr(site, request.param)
