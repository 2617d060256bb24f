from concurrent.futures import ThreadPoolExecutor, wait
from threading import Barrier, Event

import pytest
from django.db import connection
from django.test import RequestFactory
from django.utils import timezone

from config.middleware import ProxyMiddleware, TimeZoneMiddleware, TurnsMiddleware

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Requests take turns on SQLite only.")


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "visitor"),
    [
        ("192.0.2.1", "", "192.0.2.1"),
        ("192.0.2.1", "203.0.113.9", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::1", "2001:db8::1", "2001:db8::1"),
        ("::ffff:127.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "203.0.113.9, 192.0.2.1", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.1, 127.0.0.2", "192.0.2.1"),
        ("127.0.0.1", "192.0.2.1, unknown", "unknown"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_visitor(peer, forwarded_for, visitor):
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded_for})
    assert ProxyMiddleware(lambda request: request.META["REMOTE_ADDR"])(request) == visitor


def test_an_unknown_host_is_told_which_setting_to_change(client):
    reply = client.get("/login/", headers={"Host": "teams.example.org"})
    assert reply.status_code == 400
    assert "EVENSIDES_URL" in reply.text


def test_an_oversized_body_is_refused_unread(client, settings):
    reply = client.post("/login/", CONTENT_LENGTH=str(settings.MAX_REQUEST_BYTES + 1))
    assert (reply.status_code, reply.text) == (413, "A request may be 12 MB at most.")


@pytest.mark.parametrize(("cookie", "zone"), [("Asia/Seoul", "Asia/Seoul"), ("Nowhere", "UTC")])
def test_times_follow_the_browsers_zone(cookie, zone):
    request = RequestFactory().get("/", headers={"Cookie": f"time_zone={cookie}"})
    assert TimeZoneMiddleware(lambda request: timezone.get_current_timezone_name())(request) == zone


@on_sqlite
def test_a_request_waits_for_a_quick_one_to_end(rf, monkeypatch):
    monkeypatch.setattr(TurnsMiddleware, "TURN_SECONDS", 600)
    first_began, first_may_end = Event(), Event()

    def view(request):
        if request.path == "/first":
            first_began.set()
            first_may_end.wait(60)
        return first_may_end.is_set()

    turns = TurnsMiddleware(view)
    with ThreadPoolExecutor() as pool:
        pool.submit(turns, rf.get("/first"))
        first_began.wait(60)
        second = pool.submit(turns, rf.get("/second"))
        wait([second], timeout=0.1)
        first_may_end.set()
    assert second.result()


@on_sqlite
def test_requests_go_ahead_of_a_slow_one(rf):
    all_at_once = Barrier(3, timeout=60)
    turns = TurnsMiddleware(lambda request: all_at_once.wait())
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(turns, 3 * [rf.get("/")])) == [0, 1, 2]
