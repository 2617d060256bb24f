"""An open loop: each request leaves at its own time, however late the earlier replies are.

It speaks just enough HTTP/1.1 for our own server, since a full client would take a core from it.
"""

import asyncio
import re
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from benchmarks.calls import Call

HOST = "127.0.0.1"
TIMEOUT_SECONDS = 10
MAX_CONNECTIONS = 500
NO_REPLY = 0
CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
NEXT_POLL = re.compile(rb'hx-get="([^"]+\?seen=\w+)"')

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Planned(NamedTuple):
    second: float
    kind: str
    call: Call


class Outcome(NamedTuple):
    kind: str
    status: int
    milliseconds: float  # from when it was due to leave

    @property
    def is_error(self) -> bool:
        return not 200 <= self.status < 400


def on_the_wire(call: Call) -> bytes:
    body = call.body.encode()
    headers = {"Host": HOST, "Content-Length": len(body), **call.headers}
    lines = [f"{call.method} {call.path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body


class Generator:
    def __init__(self, port: int) -> None:
        self.port = port
        self.idle: list[Connection] = []
        self.polls: dict[tuple[str, str | None], str] = {}  # Like a browser, ask next where the last news said to.
        self.room = asyncio.Semaphore(MAX_CONNECTIONS)

    async def run(self, plan: Iterable[Planned], is_over: Callable[[], bool] | None) -> list[Outcome]:
        start, sent = time.perf_counter(), []
        for planned in plan:
            await asyncio.sleep(start + planned.second - time.perf_counter())
            if is_over and await asyncio.to_thread(is_over):
                break
            sent.append(asyncio.create_task(self.outcome_of(planned, start + planned.second)))
        outcomes = await asyncio.gather(*sent)
        for _, writer in self.idle:
            writer.close()
        return outcomes

    async def outcome_of(self, planned: Planned, due: float) -> Outcome:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self.room:
                status = await self.exchange(planned.call)
        except (OSError, asyncio.IncompleteReadError):
            status = NO_REPLY
        return Outcome(planned.kind, status, 1000 * (time.perf_counter() - due))

    async def exchange(self, call: Call) -> int:
        reader, writer = await self.connection()
        try:
            status = await self.ask(reader, writer, call)
        except BaseException:  # A timeout arrives as a cancellation.
            writer.close()
            raise
        self.idle.append((reader, writer))
        return status

    async def ask(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, call: Call) -> int:
        asked = call.path, call.headers.get("Cookie")
        writer.write(on_the_wire(call._replace(path=self.polls.get(asked, call.path))))
        head = await reader.readuntil(b"\r\n\r\n")
        if length := CONTENT_LENGTH.search(head):
            body = await reader.readexactly(int(length[1]))
            if "?seen=" in call.path and (poll := NEXT_POLL.search(body)):
                self.polls[asked] = poll[1].decode()
        return int(head.split()[1])

    async def connection(self) -> Connection:
        while self.idle:
            reader, writer = self.idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(HOST, self.port)


def play(port: int, plan: Iterable[Planned], is_over: Callable[[], bool] | None = None) -> list[Outcome]:
    return asyncio.run(Generator(port).run(plan, is_over))
