"""Rate limits, counted in Redis where there is one. While it is down, each process counts for itself."""

import math
import time
from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from redis import RedisError
from rest_framework.exceptions import Throttled

from rosters.tokens import digest

IPV6_HOUSEHOLD_BITS = 64
REDIS_IS_DOWN, REDIS_RETRY_SECONDS = "redis-is-down", 10


def spend(scope: str, who: str) -> int:
    """Count one call. Returns the seconds to wait if it is past the scope's limit, else 0."""
    calls, _ = settings.RATE_LIMITS[scope]
    return seconds_left(scope) if count(scope, who) > calls else 0


def require(scope: str, who: str) -> None:
    if wait := spend(scope, who):
        raise Throttled(wait)


def refund(scope: str, who: str) -> None:
    """Take back a try that turned out right. Counting first keeps parallel guesses within the limit."""
    count(scope, who, -1)


def count(scope: str, who: str, step: int = 1) -> int:
    """The calls in the scope's current window, this one included."""
    _, seconds = settings.RATE_LIMITS[scope]
    key = f"{scope}:{digest(who)}:{time.time() // seconds:.0f}"

    def add_to(cache: BaseCache) -> int:
        return step if cache.add(key, step, timeout=2 * seconds) else cache.incr(key, step)

    local = caches["local_counters"]
    if not local.get(REDIS_IS_DOWN):
        try:
            return add_to(caches["shared_counters"])
        except RedisError:
            local.set(REDIS_IS_DOWN, True, REDIS_RETRY_SECONDS)  # a Redis that hangs must not delay every call
    return add_to(local)


def seconds_left(scope: str) -> int:
    _, seconds = settings.RATE_LIMITS[scope]
    return math.ceil(seconds - time.time() % seconds)


def visitor(request: HttpRequest) -> str:
    """Who to count a visitor as: their address, or with IPv6 the block that they can pick addresses from."""
    address: str = request.META["REMOTE_ADDR"]
    try:
        ipv6 = IPv6Address(address)
    except ValueError:
        return address
    return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), IPV6_HOUSEHOLD_BITS), strict=False))


def too_many(request: HttpRequest, wait: int) -> HttpResponse:
    response = render(request, "429.html", {"wait": wait}, status=429)
    response["Retry-After"] = wait
    return response


def limited_page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Answer a page that runs into a limit as REST would, but in HTML."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Throttled as refusal:
            return too_many(request, refusal.wait)  # type: ignore[attr-defined]

    return guarded
