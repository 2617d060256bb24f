"""Moving bodies to and from a client that may be slow, or may stop."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from typing import IO, Any

from django.conf import settings
from django.http import HttpRequest

from config.server.calling import Reply

# A request's body has this long, and a second more for each so many bytes that have come.
GRACE_SECONDS, BYTES_A_SECOND = 10, 8 * 1024
STALLED_READER_SECONDS = 30

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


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


async def send_reply(send: Send, reply: Reply) -> None:
    """The rest is dropped once the client stops reading."""
    headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in reply.headers]
    with closing(reply.response) as response, suppress(TimeoutError):
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        for chunk in response.streaming_content if response.streaming else ():
            await send_chunk(send, chunk, has_more=True)
        await send_chunk(send, b"" if response.streaming else response.content, has_more=False)


async def send_chunk(send: Send, chunk: bytes, *, has_more: bool) -> None:
    async with asyncio.timeout(STALLED_READER_SECONDS):
        await send({"type": "http.response.body", "body": chunk, "more_body": has_more})
