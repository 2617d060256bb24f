"""Whatever can be guessed is rate-limited for each visitor, whom only our own proxy can name."""

import pytest
from django.test import Client

LIMIT = 2
GUESSES = {
    "login": lambda client: client.post("/login/", {"username": "owner", "password": "guess"}),
    "invitation": lambda client: client.get("/join/guess/"),
    "bad_token": lambda client: client.get("/api/v1/me/", headers={"Authorization": "Bearer guess"}),
}


@pytest.mark.parametrize("scope", GUESSES)
def test_guesses_are_limited_behind_a_proxy(db, settings, scope):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {scope: (LIMIT, 10**9)}

    def is_stopped(claimed, address):
        return GUESSES[scope](Client(headers={"X-Forwarded-For": f"{claimed}, {address}"})).status_code == 429

    assert [is_stopped(f"203.0.113.{turn}", "192.0.2.1") for turn in range(LIMIT + 1)] == [False] * LIMIT + [True]
    assert not is_stopped("192.0.2.1", "192.0.2.2")
