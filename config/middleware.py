import time
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from threading import Lock
from zoneinfo import available_timezones

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.db import connection
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone

from config.refusals import refusal


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response


class ProxyMiddleware(Middleware):
    """Make REMOTE_ADDR the visitor's own address, so that rate limits hold behind a proxy."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        hops = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()]
        while hops and self.is_trusted(request.META["REMOTE_ADDR"]):
            request.META["REMOTE_ADDR"] = hops.pop()
        if settings.USES_TLS:
            # We never end TLS ourselves, so a proxy that says nothing has done it.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return self.get_response(request)

    @staticmethod
    def is_trusted(address: str) -> bool:
        try:
            peer = ip_address(address.removeprefix("::ffff:"))  # IPv4, as a dual-stack socket reports it
        except ValueError:
            return False
        return any(peer in ip_network(network) for network in settings.TRUSTED_PROXIES)


class GateMiddleware(Middleware):
    """Refuse a wrong host name or an oversized body at once, in words that name the cause."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            return refusal(
                request,
                400,
                "This site does not know the address that you used. If you host it, set EVENSIDES_URL to its "
                "public address, such as https://teams.example.org, and restart it.",
            )
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
            return refusal(request, 413, f"A request may be {settings.MAX_REQUEST_BYTES // 2**20} MB at most.")
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]) -> None:
        """No id is this large, and SQLite fails on such a number instead of finding nothing."""
        if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in kwargs.values()):
            raise Http404


class TurnsMiddleware(Middleware):
    """On SQLite, run quick requests one after another, and let the others go ahead of a slow one.

    The driver gives up the GIL for every row, so requests side by side spend a third of their time passing it round.
    """

    TURN_SECONDS = 0.05

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if connection.vendor != "sqlite":
            raise MiddlewareNotUsed
        super().__init__(get_response)
        self.turn, self.turn_ends = Lock(), 0.0

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not self.turn.acquire(timeout=max(0, self.turn_ends - time.monotonic())):
            return self.get_response(request)
        try:
            self.turn_ends = time.monotonic() + self.TURN_SECONDS
            return self.get_response(request)
        finally:
            self.turn.release()


class TimeZoneMiddleware(Middleware):
    """Show and read times in the zone that the browser reports."""

    zones = available_timezones()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get("time_zone")
        with timezone.override(zone if zone in self.zones else None):
            return self.get_response(request)
