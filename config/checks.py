"""Set-up mistakes. Errors stop every command; warnings show in `check --deploy` and on the status page."""

from ipaddress import ip_network
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Error, Warning, register
from django.core.checks.security.base import SECRET_KEY_MIN_LENGTH

HOSTING = "hosting"


@register(HOSTING)
def check_redis_url(**kwargs: Any) -> list[CheckMessage]:
    if not settings.REDIS_URL or settings.REDIS_URL.startswith(("redis://", "rediss://")):
        return []
    hint = "Write it like redis://localhost:6379/0, or leave it unset."
    return [Error("REDIS_URL is not the address of a Redis server.", hint, id="hosting.E001")]


@register(HOSTING)
def check_proxies(**kwargs: Any) -> list[CheckMessage]:
    try:
        for network in settings.TRUSTED_PROXIES:
            ip_network(network)
    except ValueError as error:
        hint = "List addresses or networks with commas between them, like 127.0.0.1,172.16.0.0/12."
        return [Error(f"EVENSIDES_PROXIES is wrong: {error}.", hint, id="hosting.E002")]
    return []


@register(HOSTING)
def check_service_urls(**kwargs: Any) -> list[CheckMessage]:
    hint = "Leave it unset to use the real service."
    return [
        Error(f"{name} does not start with http:// or https://.", hint, id="hosting.E003")
        for name in ("RIOT_API_URL", "DATA_DRAGON_URL", "DISCORD_URL")
        if not getattr(settings, name).startswith(("http://", "https://"))
    ]


@register(HOSTING, deploy=True)
def check_public_url(**kwargs: Any) -> list[CheckMessage]:
    if not settings.PUBLIC_URL:
        hint = "Set it to the site's public address, such as https://teams.example.org."
        return [Warning("EVENSIDES_URL is unset, so only this machine can open the site.", hint, id="hosting.W001")]
    if not settings.USES_TLS:
        hint = "Put a proxy with TLS in front of the site, and use its https:// address."
        return [Warning("EVENSIDES_URL has no TLS, so passwords travel in the clear.", hint, id="hosting.W002")]
    return []


@register(HOSTING, deploy=True)
def check_secret(**kwargs: Any) -> list[CheckMessage]:
    if len(settings.SECRET_KEY) >= SECRET_KEY_MIN_LENGTH:
        return []
    hint = f"Use {SECRET_KEY_MIN_LENGTH} random characters or more, or leave it unset to have one made."
    return [Warning("EVENSIDES_SECRET is short enough to guess.", hint, id="hosting.W003")]
