import pytest
from django.test import Client, RequestFactory
from rest_framework.test import APIClient

from rosters.common import limits
from tests.conftest import PASSWORD, api_of
from tests.processes import free_port


@pytest.fixture(autouse=True)
def two_a_minute(settings):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, (2, 60))


def test_a_limit_counts_each_caller_and_scope_until_its_window_ends(clock):
    clock.now = 15
    assert [limits.spend("api", "a") for _ in range(3)] == [0, 0, 45]
    assert limits.spend("api", "b") == limits.spend("login", "a") == 0
    clock.now = 60
    assert limits.spend("api", "a") == 0


def test_each_token_has_its_own_budget(member):
    api = api_of(member)
    assert [api.get("/api/v1/me/").status_code for _ in range(3)] == [200, 200, 429]
    assert api.get("/api/v1/me/")["Retry-After"] == "60"
    assert api_of(member).get("/api/v1/me/").status_code == 200


def test_unknown_tokens_are_limited_without_stopping_good_ones(member):
    unknown = APIClient(headers={"Authorization": "Bearer unknown"})
    assert [unknown.get("/api/v1/me/").status_code for _ in range(3)] == [401, 401, 429]
    assert api_of(member).get("/api/v1/me/").status_code == 200


def test_visitors_behind_a_proxy_are_counted_apart(db):
    def open_dead_link(forwarded_for):
        return Client(headers={"X-Forwarded-For": forwarded_for}).get("/join/dead/").status_code

    assert [open_dead_link(f"203.0.113.{n}, 192.0.2.1") for n in range(3)] == [404, 404, 429]
    assert open_dead_link("192.0.2.2") == 404


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::/32", "2001:db8::/32"),
        ("unknown", "unknown"),
    ],
)
def test_who_a_visitor_counts_as(address, counted_as):
    assert limits.visitor(RequestFactory().get("/", REMOTE_ADDR=address)) == counted_as


def test_with_redis_down_people_log_in_and_limits_hold(member, settings):
    closed = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": f"redis://127.0.0.1:{free_port()}"}
    settings.CACHES = {**settings.CACHES, "shared_counters": closed}
    tries = [PASSWORD, "wrong", "wrong", "wrong"]
    replies = [Client().post("/login/", {"username": "max", "password": password}) for password in tries]
    assert [reply.status_code for reply in replies] == [302, 200, 200, 429]
