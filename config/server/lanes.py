"""Threads that are kept for one kind of request, with a short queue before them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

PATIENCE_SECONDS = 1.0
LONGEST_QUEUE = 200  # each holds a connection, and most systems allow a process 1,024 open files

Answer = TypeVar("Answer")


class BusyError(Exception):
    """The lane had no thread to spare in time."""


class Lane:
    def __init__(self, threads: int, patience: float | None = PATIENCE_SECONDS) -> None:
        self.threads = ThreadPoolExecutor(threads)
        self.free_threads = asyncio.Semaphore(threads)
        self.patience = patience
        self.waiting = 0

    async def run(self, work: Callable[[], Answer]) -> Answer:
        async with self.turn():
            return await asyncio.wrap_future(self.threads.submit(work))

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Requests wait here, where they can still be turned away, and never in the thread pool's own queue."""
        if self.waiting >= LONGEST_QUEUE:
            raise BusyError
        self.waiting += 1
        try:
            async with asyncio.timeout(self.patience):
                await self.free_threads.acquire()
        except TimeoutError:
            raise BusyError from None
        finally:
            self.waiting -= 1
        try:
            yield
        finally:
            self.free_threads.release()
