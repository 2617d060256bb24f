from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from types import SimpleNamespace

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection

from rosters.common import limits
from tests.conftest import PASSWORD


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stops the rate limits' clock at the start of a window."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def sign_up_form(username, password=PASSWORD):
    return {"username": username, "password": password, "password_again": password}


def race(*actions):
    """Runs the actions at once, and returns how many were not refused."""
    start = Barrier(len(actions))

    def succeeds(action):
        start.wait()
        try:
            action()
        except (ValidationError, PermissionDenied):
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(actions)) as pool:
        return sum(pool.map(succeeds, actions))
