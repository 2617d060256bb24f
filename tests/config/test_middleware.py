import pytest
from django.test import RequestFactory
from django.utils import timezone

from config.middleware import ProxyMiddleware, TimeZoneMiddleware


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
