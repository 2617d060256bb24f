"""Posting through a webhook, and what every call to Discord has in common."""

import logging
import re
from dataclasses import dataclass
from http import HTTPStatus
from importlib.metadata import version

import msgspec
import requests
from django.conf import settings
from django.utils.encoding import iri_to_uri

from squads.models import Webhook

TIMEOUT_SECONDS = 5
SUPPRESS_EMBEDS = 1 << 2
USUAL_WAIT, LONGEST_WAIT = 5.0, 3600.0
WEBHOOK_PATH = re.compile(r"/webhooks/[0-9]+/[\w-]+")


@dataclass(frozen=True)
class Reply:
    is_sent: bool = False
    failure: str = ""  # Also empty when Discord only asks us to slow down.
    wait: float = 0  # Seconds until the next call.


class RateLimit(msgspec.Struct):
    retry_after: float


def user_agent() -> str:
    """Discord may block a call that does not name its sender in this form."""
    return f"DiscordBot ({iri_to_uri(settings.PUBLIC_URL or 'http://localhost')}, {version('evensides')}) Evensides"


def send(webhook: Webhook, text: str) -> Reply:
    try:
        response = requests.post(
            f"{settings.DISCORD_URL}/api/v10/webhooks/{webhook.discord_id}/{webhook.token}",
            params={"wait": "true"},  # Without it, Discord does not say when it drops a message.
            json={"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
            headers={"User-Agent": user_agent()},
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except requests.RequestException:  # Its text holds the token, so it goes no further.
        return Reply(failure=Webhook.Failure.OUTAGE)
    status, wait = response.status_code, wait_after(response)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Reply(wait=wait)
    if status in {HTTPStatus.OK, HTTPStatus.NO_CONTENT}:
        return Reply(is_sent=True, wait=wait)
    if status in {HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND}:
        return Reply(failure=Webhook.Failure.GONE)
    is_outage = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Reply(failure=Webhook.Failure.OUTAGE if is_outage else Webhook.Failure.REFUSED, wait=wait)


def wait_after(response: requests.Response) -> float:
    """Seconds until the next call of the same kind."""
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return _retry_after(response)
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(response.headers.get("X-RateLimit-Reset-After", "")) if is_spent else 0


def _retry_after(response: requests.Response) -> float:
    try:
        return _seconds(msgspec.json.decode(response.content, type=RateLimit).retry_after)
    except msgspec.DecodeError:  # The proxy in front of Discord answers in HTML.
        return _seconds(response.headers.get("Retry-After", ""))


def _seconds(stated: str | float) -> float:
    try:
        seconds = float(stated)
    except ValueError:
        return USUAL_WAIT
    return min(seconds, LONGEST_WAIT) if seconds > 0 else USUAL_WAIT


def hide_webhooks(record: logging.LogRecord) -> bool:
    record.msg, record.args = WEBHOOK_PATH.sub("/webhooks/…", record.getMessage()), ()
    return True


# urllib3 logs the path of each call when debugging, and of a garbled reply always.
for name in ("urllib3.connectionpool", "urllib3.connection"):
    logging.getLogger(name).addFilter(hide_webhooks)
