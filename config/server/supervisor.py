"""The process that listens, and starts and restarts the web processes."""

import multiprocessing
import os

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

CONNECTIONS_PER_PROCESS = 2048


def supervise(host: str, port: int, processes: int) -> None:
    # Windows cannot fork, and elsewhere a fork would inherit our connections, so every system starts afresh.
    multiprocessing.set_start_method("spawn", force=True)
    os.environ["EVENSIDES_WEB_PROCESS"] = "true"
    # Python's threads take turns anyway, so a glibc heap for each would only hold memory.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    Granian(
        "config.server.process:start",
        factory=True,
        interface=Interfaces.ASGINL,
        address=host,
        port=port,
        workers=processes,
        backpressure=CONNECTIONS_PER_PROCESS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    ).serve()
