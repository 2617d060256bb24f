import re

import pytest
import responses
import time_machine
from django.conf import settings
from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from riot_sync.riot.client import KEY_TEST_PATH
from rosters.models import ApiToken
from tests.guards.world import Site


@pytest.fixture(scope="package")
def site(django_db_setup, django_db_blocker):
    """Made once and never committed. Riot is a mock that accepts any key, and no rate limit is in reach.

    Once it is made the clock stands still, or two reads of a page could differ by a "1 minute ago".
    """
    with (
        django_db_blocker.unblock(),
        transaction.atomic(),
        override_settings(RATE_LIMITS=dict.fromkeys(settings.RATE_LIMITS, (10**9, 60))),
        responses.RequestsMock(assert_all_requests_are_fired=False) as riot,
    ):
        riot.get(re.compile(f".*/{KEY_TEST_PATH}"), json={})
        site = Site()
        with time_machine.travel(timezone.now(), tick=False):
            ApiToken.objects.update(last_used_on=timezone.now().date())
            yield site
        transaction.set_rollback(True)


@pytest.fixture(params=["lol", "rated"])
def scene(request, site, db):
    return getattr(site, request.param)
