"""The scratch site's real processes: commands, and a server on loopback."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from django.db import connection

from benchmarks.calls import Call
from tests.processes import Site

KB_A_MB = 1024
MANAGE = Path(__file__).parents[1] / "manage.py"


@contextmanager
def processes(**settings: str) -> Iterator[Site]:
    """With compiled bytecode, as on a host, even where this shell forbids writing it."""
    bytecode = Path(os.environ["EVENSIDES_DATA_DIR"], "bytecode")
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        site.command = [sys.executable, MANAGE]  # a host's own, where the tests have a quicker one
        site.env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)} | settings
        if not bytecode.exists():
            server = site.serve()
            server.terminate()
            server.wait()
        yield site


def send(site: Site, call: Call) -> requests.Response:
    reply = requests.request(call.method, site.url + call.path, headers=call.headers, data=call.body, timeout=60)
    reply.raise_for_status()
    return reply


def seconds_to_start(site: Site, *options: str) -> float:
    began = time.perf_counter()
    site.serve(*options)
    return time.perf_counter() - began


def family(pid: int) -> list[int]:
    """A process and all under it, from Linux's /proc."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(each for path in lists for child in path.read_text().split() for each in family(int(child)))]


def largest_memory_of(pid: int) -> float:
    """The most MB that any one process of the family has had resident."""
    lines = [line.split() for each in family(pid) for line in Path(f"/proc/{each}/status").read_text().splitlines()]
    return max(int(line[1]) for line in lines if line[0] == "VmHWM:") / KB_A_MB


def cpu_seconds_of(pid: int) -> float:
    stats = [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in family(pid)]
    return sum(int(user) + int(system) for user, system in (stat[11:13] for stat in stats)) / os.sysconf("SC_CLK_TCK")


def cpu_seconds_of_backends() -> dict[int, float]:
    """By process, for PostgreSQL's connections to the scratch database. Empty unless they run on this machine."""
    if connection.vendor != "postgresql":
        return {}
    with connection.cursor() as cursor:
        cursor.execute("SELECT pid, datname FROM pg_stat_activity WHERE datname = current_database()")
        backends = cursor.fetchall()
    seconds = {}
    for pid, database in backends:
        with suppress(OSError):
            if database in Path(f"/proc/{pid}/cmdline").read_text():
                seconds[pid] = cpu_seconds_of(pid)
    return seconds
