"""Rate limits, counted in Redis where there is one. While it is down, each process counts for itself."""

import math
import time
from collections.abc import Callable
from ipaddress import ip_network

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from redis import RedisError

from rosters.tokens import digest

IPV6_HOUSEHOLD_BITS = 64


def spend(scope: str, who: str) -> int:
    """Count one call. Returns the seconds to wait if it is past the scope's limit, else 0."""
    calls, seconds = settings.RATE_LIMITS[scope]
    window, elapsed = divmod(time.time(), seconds)
    key = f"{scope}:{digest(who)}:{window:.0f}"

    def count(cache: BaseCache) -> int:
        return 1 if cache.add(key, 1, timeout=2 * seconds) else cache.incr(key)

    return math.ceil(seconds - elapsed) if with_counters(count) > calls else 0


def with_counters(action: Callable[[BaseCache], int]) -> int:
    try:
        return action(caches["shared_counters"])
    except RedisError:
        return action(caches["local_counters"])


def visitor(request: HttpRequest) -> str:
    """Who to count a visitor as: their address, or with IPv6 the block that they can pick addresses from."""
    address: str = request.META["REMOTE_ADDR"]
    try:
        network = ip_network(address)
    except ValueError:
        return address
    is_ipv6 = network.version == 6 and not address.startswith("::ffff:")
    return str(network.supernet(new_prefix=IPV6_HOUSEHOLD_BITS)) if is_ipv6 else address


def too_many(request: HttpRequest, wait: int) -> HttpResponse:
    response = render(request, "429.html", {"wait": wait}, status=429)
    response["Retry-After"] = wait
    return response
