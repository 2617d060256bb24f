"""What stands between the network and Django's threads, so that no kind of traffic can take them all.

A request is read whole here, where waiting costs no thread. It then queues briefly in the lane for its kind, and is
turned away if the lane stays full.
"""

import asyncio
import time
from io import BytesIO
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from a2wsgi.asgi_typing import Receive, Send
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse

from config.refusals import refusal
from config.server.bodies import CHUNK_BYTES, AbandonedError, TooLargeError, impatient, most_bytes, read_body, replay
from config.server.lanes import BusyError, Lane
from config.server.members import Members

LIGHT_BYTES = 4 * 1024  # a login, or a draw of a hundred people
BUSY = "The site is busy, so nothing was done. Try again in a moment."
RETRY = {"Retry-After": "2"}
# The rest of an unread body would be taken for the next request, so the client is told not to send one.
CLOSE = {"Connection": "close"}

Scope = Any  # Django and a2wsgi describe the same dictionary with different types


class Front:
    def __init__(self, application: Any) -> None:
        # The pool of connections in settings.py is sized for these threads.
        self.member_lane = Lane(application, threads=4)
        self.visitor_lane = Lane(application, threads=2)
        self.heavy_visitor_lane = Lane(application, threads=1)
        self.path_lanes = {
            "/healthz": Lane(application, threads=1),
            "/discord/interactions/": Lane(application, threads=3, patience=None),
        }
        self.members = Members(Lane(application, threads=1, patience=0.5))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = cleaned(scope) | {"arrived_at": time.monotonic()}  # for a view that has a deadline
        request = ASGIRequest(scope, BytesIO())
        with SpooledTemporaryFile(CHUNK_BYTES) as body:  # a larger one waits on disk
            try:
                await read_body(request, receive, body)
            except AbandonedError:
                return
            except TooLargeError:
                reason = f"A request may be {most_bytes(request) // 2**20} MB at most."
                await answer(send, refusal(request, 413, reason, CLOSE))
            except TimeoutError:
                await answer(send, refusal(request, 408, "The request took too long to arrive. Try again.", CLOSE))
            except OSError:
                await answer(send, refusal(request, 503, "The site has no room on its disk.", CLOSE | RETRY))
            else:
                await self.serve(request, body, receive, send)

    async def serve(self, request: ASGIRequest, body: IO[bytes], receive: Receive, send: Send) -> None:
        size = body.tell()
        hung_up = asyncio.ensure_future(receive())  # all that can follow a body
        try:
            lane = await self.lane_for(request, size)
            async with lane.turn():
                if not hung_up.done():
                    await lane.django(with_length(request.scope, size), replay(body), impatient(send))
        except BusyError:
            await answer(send, refusal(request, 503, BUSY, RETRY))
        finally:
            hung_up.cancel()

    async def lane_for(self, request: HttpRequest, size: int) -> Lane:
        if lane := self.path_lanes.get(request.path):
            return lane
        if await self.members.include(request):
            return self.member_lane
        return self.visitor_lane if size <= LIGHT_BYTES else self.heavy_visitor_lane


def cleaned(scope: Scope) -> Scope:
    """WSGI wants an ASCII query, and would read the header X_Forwarded_For as the proxy's X-Forwarded-For."""
    return {
        **scope,
        "query_string": quote(scope["query_string"], safe=punctuation).encode(),
        "headers": [(name, value) for name, value in scope["headers"] if b"_" not in name],
    }


def with_length(scope: Scope, size: int) -> Scope:
    """Django takes a body without a length, such as one that came in chunks, to be empty."""
    headers = [header for header in scope["headers"] if header[0] not in {b"content-length", b"transfer-encoding"}]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}


async def answer(send: Send, response: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
