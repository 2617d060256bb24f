from datetime import UTC, datetime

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


@pytest.mark.parametrize(
    ("cookie", "zone", "noon_in_utc"),
    [
        ("Asia/Seoul", "Asia/Seoul", "21:00"),
        ("Europe/Oslo", "Europe/Oslo", "14:00"),
        ("Asia/Calcutta", "Asia/Kolkata", "17:30"),
        ("Europe/Kiev", "Europe/Kyiv", "15:00"),
        ("Nowhere", "UTC", "12:00"),
    ],
)
def test_times_follow_the_browsers_zone(cookie, zone, noon_in_utc):
    def view(request):
        return timezone.get_current_timezone_name(), f"{timezone.localtime(datetime(2025, 7, 1, 12, tzinfo=UTC)):%H:%M}"

    request = RequestFactory().get("/", headers={"Cookie": f"time_zone={cookie}"})
    assert TimeZoneMiddleware(view)(request) == (zone, noon_in_utc)
