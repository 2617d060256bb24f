"""Every run meets the same time, the same luck and the same ids."""

import secrets
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

import pytest
from django.db import connection

# Hours from midnight and the nightly sync, and at the start of every rate limit's window.
NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)
RESTART_IDS = {
    "sqlite": "DELETE FROM sqlite_sequence",
    # Each table in a range of its own, so that an id taken from the wrong one shows.
    "postgresql": "SELECT setval(oid, 1000 * row_number() OVER (ORDER BY relname)) FROM pg_class WHERE relkind = 'S'",
}


def seeded_secrets(seed):
    """Tokens and new draws' seeds. Left to chance, a token would now and then spell a word that a test looks for."""
    dice = Random(seed)

    def token_bytes(length=None):
        return dice.randbytes(length or secrets.DEFAULT_ENTROPY)

    return patch.multiple(secrets, token_bytes=token_bytes, randbelow=dice.randrange, choice=dice.choice)


def restart_ids():
    """Ids decide which team plays blue, and would otherwise count on from the tests before."""
    with connection.cursor() as cursor:
        cursor.execute(RESTART_IDS[connection.vendor])


@pytest.fixture(autouse=True)
def same_ids(request):
    asks_for_database = {"db", "transactional_db", "live_server"}.intersection(request.fixturenames)
    if asks_for_database or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        restart_ids()


@pytest.fixture(autouse=True)
def same_luck(request):
    """A seed for each test, since what is derived from a league stays in memory under a token."""
    with seeded_secrets(request.node.nodeid):
        yield


@pytest.fixture(autouse=True)
def same_time(request, time_machine):
    """The clock runs from noon, unless the test shares its dates with another process."""
    if "real_time" not in request.fixturenames:
        time_machine.move_to(NOON)


@pytest.fixture
def real_time():
    """Ask for this to keep the machine's clock."""
