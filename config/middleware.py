from collections.abc import Callable
from ipaddress import ip_address, ip_network

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone

from config.refusals import refusal
from config.time_zones import zone_names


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
    """Refuse a wrong host name at once, in words that name the cause."""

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
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]) -> None:
        """No id is this large, and SQLite fails on such a number instead of finding nothing."""
        if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in kwargs.values()):
            raise Http404


class TimeZoneMiddleware(Middleware):
    """Show and read times in the zone that the browser reports."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with timezone.override(zone_names().get(request.COOKIES.get("time_zone", ""))):
            return self.get_response(request)
