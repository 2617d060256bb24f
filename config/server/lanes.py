"""Threads that are kept for one kind of request, with a short queue before them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from typing import TypeVar

PATIENCE_SECONDS = 1.0
LONGEST_QUEUE = 200  # each holds a connection, and most systems allow a process 1,024 open files

Answer = TypeVar("Answer")


class BusyError(Exception):
    """The lane had no thread to spare in time."""


class Lane:
    def __init__(self, threads: int, *, for_slow_work: int = 0, patience: float | None = PATIENCE_SECONDS) -> None:
        """Work that may be slow gets no more than `for_slow_work` of the threads, if that is given."""
        self.threads = ThreadPoolExecutor(threads)
        self.free_threads = asyncio.Semaphore(threads)
        self.room_for_slow_work = asyncio.Semaphore(for_slow_work or threads)
        self.patience = patience
        self.waiting = 0

    async def run(self, work: Callable[[], Answer], *, may_be_slow: bool = False) -> Answer:
        """Work waits here, where it can still be turned away, and never in the thread pool's own queue."""
        if self.waiting >= LONGEST_QUEUE:
            raise BusyError
        async with AsyncExitStack() as held:
            self.waiting += 1
            try:
                async with asyncio.timeout(self.patience):
                    if may_be_slow:
                        await held.enter_async_context(self.room_for_slow_work)
                    await held.enter_async_context(self.free_threads)
            except TimeoutError:
                raise BusyError from None
            finally:
                self.waiting -= 1
            return await asyncio.wrap_future(self.threads.submit(work))
