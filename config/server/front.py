"""What stands between the network and Django's threads, so that no kind of traffic can take them all.

A request is read whole here, where waiting costs no thread. It then queues briefly in the lane for its kind, and is
turned away if the lane stays full.
"""

import asyncio
import time
from contextlib import suppress
from io import BytesIO
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest

from config.refusals import refusal
from config.server.bodies import AbandonedError, Receive, Send, TooLargeError, most_bytes, read_body, send_reply
from config.server.calling import Reply, call
from config.server.lanes import BusyError, Lane
from config.server.members import Members
from rosters.common.access import READ

BYTES_IN_MEMORY = 64 * 1024  # a larger body waits on disk
LIGHT_BYTES = 4 * 1024  # a login, or a draw of a hundred people
BUSY = "The site is busy, so nothing was done. Try again in a moment."
RETRY = {"Retry-After": "2"}
# The rest of an unread body would be taken for the next request, so the client is told not to send one.
CLOSE = {"Connection": "close"}

Scope = dict[str, Any]


class Front:
    def __init__(self, application: WSGIHandler) -> None:
        self.application = application
        # The pool of connections in settings.py is sized for these threads.
        self.member_lane = Lane(threads=4, for_slow_work=3)
        self.visitor_lane = Lane(threads=2)
        self.heavy_visitor_lane = Lane(threads=1)
        self.path_lanes = {
            "/healthz": Lane(threads=1),
            "/discord/interactions/": Lane(threads=3, patience=None),
        }
        self.members = Members(Lane(threads=1, patience=0.5))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = ASGIRequest(cleaned(scope), BytesIO())
        request.META["evensides.arrived_at"] = time.monotonic()  # for a view that has a deadline
        with SpooledTemporaryFile(BYTES_IN_MEMORY) as body, suppress(AbandonedError):
            await send_reply(send, await self.reply_to(request, body, receive))

    async def reply_to(self, request: ASGIRequest, body: IO[bytes], receive: Receive) -> Reply:
        try:
            await read_body(request, receive, body)
        except TooLargeError:
            return refused(request, 413, f"A request may be {most_bytes(request) // 2**20} MB at most.", CLOSE)
        except TimeoutError:
            return refused(request, 408, "The request took too long to arrive. Try again.", CLOSE)
        except OSError:
            return refused(request, 503, "The site has no room on its disk.", CLOSE | RETRY)
        return await self.serve(request, body, receive)

    async def serve(self, request: ASGIRequest, body: IO[bytes], receive: Receive) -> Reply:
        hung_up = asyncio.ensure_future(receive())  # all that can follow a body

        def unless_abandoned() -> Reply:
            if hung_up.done():
                raise AbandonedError
            return call(self.application, request, body)

        try:
            lane = await self.lane_for(request, body.tell())
            return await lane.run(unless_abandoned, may_be_slow=may_be_slow(request))
        except BusyError:
            return refused(request, 503, BUSY, RETRY)
        finally:
            hung_up.cancel()

    async def lane_for(self, request: HttpRequest, size: int) -> Lane:
        if lane := self.path_lanes.get(request.path):
            return lane
        if await self.members.include(request):
            return self.member_lane
        return self.visitor_lane if size <= LIGHT_BYTES else self.heavy_visitor_lane


def may_be_slow(request: HttpRequest) -> bool:
    """A write can wait seconds for a lock, and a large league's export takes as long."""
    return request.method not in READ or "/export/" in request.path


def cleaned(scope: Scope) -> Scope:
    """WSGI wants an ASCII query, and would read the header X_Forwarded_For as the proxy's X-Forwarded-For."""
    return {
        **scope,
        "query_string": quote(scope["query_string"], safe=punctuation).encode(),
        "headers": [(name, value) for name, value in scope["headers"] if b"_" not in name],
    }


def refused(request: HttpRequest, status: int, reason: str, headers: dict[str, str]) -> Reply:
    response = refusal(request, status, reason, headers)
    return Reply(list(response.items()), response)
