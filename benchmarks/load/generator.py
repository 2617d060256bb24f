"""An open loop: each request leaves at its own time, however late the earlier replies are.

It speaks just enough HTTP/1.1 for our own server, since a full client would take a core from it.
"""

import asyncio
import re
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.calls import Call

HOST = "127.0.0.1"
TIMEOUT_SECONDS = 10
MAX_CONNECTIONS = 900
CLIENTS_AT_THE_PEAK = 16
NO_REPLY = b"HTTP/1.1 0"
CONTENT_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
NEXT_POLL = re.compile(rb'hx-get="([^"]+\?seen=\w+)"')

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Planned(NamedTuple):
    second: float
    kind: str
    call: Call


class Outcome(NamedTuple):
    second: float
    kind: str
    status: int
    says_when_to_retry: bool
    milliseconds: float  # from when it was due to leave

    @property
    def answered_at(self) -> float:
        return self.second + self.milliseconds / 1000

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

    async def run(self, plan: Iterable[Planned]) -> list[Outcome]:
        start, sent = time.perf_counter(), []
        for planned in plan:
            if (early := start + planned.second - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            sent.append(asyncio.create_task(self.outcome_of(planned, start + planned.second)))
        outcomes = await asyncio.gather(*sent)
        self.close()
        return outcomes

    async def saturate(self, plan: Iterator[Planned], seconds: float) -> float:
        """Replies a second, for clients that each ask again as soon as they are answered."""

        async def client() -> int:
            served = 0
            while time.perf_counter() < start + seconds and (planned := next(plan, None)):
                served += not (await self.outcome_of(planned, start)).is_error
            return served

        start = time.perf_counter()
        served = await asyncio.gather(*(client() for _ in range(CLIENTS_AT_THE_PEAK)))
        self.close()
        return sum(served) / (time.perf_counter() - start)

    def close(self) -> None:
        for _, writer in self.idle:
            writer.close()

    async def outcome_of(self, planned: Planned, due: float) -> Outcome:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self.room:
                head = await self.exchange(planned.call)
        except (OSError, asyncio.IncompleteReadError):
            head = NO_REPLY
        status, late = int(head.split()[1]), time.perf_counter() - due
        return Outcome(planned.second, planned.kind, status, b"retry-after:" in head.lower(), 1000 * late)

    async def exchange(self, call: Call) -> bytes:
        reader, writer = await self.connection()
        try:
            head = await self.ask(reader, writer, call)
        except BaseException:  # A timeout arrives as a cancellation.
            writer.close()
            raise
        self.idle.append((reader, writer))
        return head

    async def ask(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, call: Call) -> bytes:
        asked = call.path, call.headers.get("Cookie")
        writer.write(on_the_wire(call._replace(path=self.polls.get(asked, call.path))))
        head = await reader.readuntil(b"\r\n\r\n")
        if length := CONTENT_LENGTH.search(head):
            body = await reader.readexactly(int(length[1]))
            if "?seen=" in call.path and (poll := NEXT_POLL.search(body)):
                self.polls[asked] = poll[1].decode()
        return head

    async def connection(self) -> Connection:
        while self.idle:
            reader, writer = self.idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(HOST, self.port)


def play(port: int, plan: Iterable[Planned]) -> list[Outcome]:
    return asyncio.run(Generator(port).run(plan))


def most_a_second(port: int, plan: Iterable[Planned], seconds: float) -> float:
    return asyncio.run(Generator(port).saturate(iter(plan), seconds))
