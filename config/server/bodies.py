"""Moving bodies to and from a client that may be slow, or may stop."""

import asyncio
import re
from typing import IO, Any

from a2wsgi.asgi_typing import Receive, Send
from django.conf import settings
from django.http import HttpRequest

# A request's body has this long, and a second more for each so many bytes that have come.
GRACE_SECONDS, BYTES_A_SECOND = 10, 8 * 1024
STALLED_READER_SECONDS = 30
CHUNK_BYTES = 64 * 1024


class AbandonedError(Exception):
    """The client has gone."""


class TooLargeError(Exception):
    pass


def most_bytes(request: HttpRequest) -> int:
    larger = (size for path, size in settings.LARGER_REQUESTS.items() if re.fullmatch(path, request.path))
    return next(larger, settings.MAX_REQUEST_BYTES)


async def read_body(request: HttpRequest, receive: Receive, body: IO[bytes]) -> None:
    limit = most_bytes(request)
    if int(request.META.get("CONTENT_LENGTH", "0").partition(",")[0]) > limit:
        raise TooLargeError
    began, has_more = asyncio.get_running_loop().time(), True
    while has_more:
        async with asyncio.timeout_at(began + GRACE_SECONDS + body.tell() / BYTES_A_SECOND):
            message = await receive()
        if message["type"] != "http.request":
            raise AbandonedError
        body.write(message.get("body", b""))
        if body.tell() > limit:
            raise TooLargeError
        has_more = message.get("more_body", False)


def replay(body: IO[bytes]) -> Receive:
    body.seek(0)

    async def receive() -> Any:
        chunk = body.read(CHUNK_BYTES)
        return {"type": "http.request", "body": chunk, "more_body": len(chunk) == CHUNK_BYTES}

    return receive


def impatient(send: Send) -> Send:
    """A streamed reply holds its thread, so the rest is dropped once the client stops reading."""
    has_stopped = False

    async def send_or_drop(message: Any) -> None:
        nonlocal has_stopped
        if not has_stopped:
            try:
                async with asyncio.timeout(STALLED_READER_SECONDS):
                    await send(message)
            except TimeoutError:
                has_stopped = True

    return send_or_drop
