"""The process that listens, and starts and restarts the web processes.

It lives as long as the site, so it takes the place of `serve` and loads neither Django nor the site:
that is a third of a small site's memory.
"""

import os
import sys
from pathlib import Path
from typing import NoReturn

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

THREADS_PER_PROCESS = 4


def become_supervisor(host: str, port: int, processes: int) -> NoReturn:
    # -P keeps the working folder off the path, as it may hold somebody else's `config`.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-P", "-m", __name__, host, str(port), str(processes)]
    # Python's threads take turns anyway, so a glibc heap for each would only hold memory.
    os.execve(sys.executable, command, {"MALLOC_ARENA_MAX": "1", **os.environ, "PYTHONPATH": path})


def supervise(host: str, port: str, processes: str) -> None:
    Granian(
        "config.server:start_process",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=int(port),
        workers=int(processes),
        blocking_threads=THREADS_PER_PROCESS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    ).serve()


if __name__ == "__main__":
    supervise(*sys.argv[1:])
