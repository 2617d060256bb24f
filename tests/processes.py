"""Real processes on loopback: the Riot replay server and the site itself."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
import requests
from filelock import FileLock

from tests.shared_data import shared_file

MANAGE = Path(__file__).resolve().with_name("manage.py")
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
RUN = os.getppid() if WORKERS > 1 else os.getpid()
# Below those that the system hands out, so that nothing takes one before its server starts or while it is down.
# Each run begins elsewhere, as two may share a machine, and its workers take turns from there.
UNUSED_PORTS = iter(range(10_000 + RUN % 100 * 200 + WORKER, 32_768, WORKERS))


def missing(reason):
    """CI installs everything, so there a missing tool is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    for port in UNUSED_PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("No port is free")


def wait_until(condition, seconds=60, pause=0.25):
    """Asks often at first, and then up to `pause` apart, as asking takes time from what is awaited."""
    start = time.monotonic()
    while (waited := time.monotonic() - start) < seconds:
        with suppress(requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(min(pause, 0.01 + waited / 10))
    raise TimeoutError(f"Still waiting after {seconds} s")


class Replay:
    KEY = "test-key"

    def __init__(self, limits="100000:10"):
        command = [sys.executable, shared_file("tools/riot_replay.py"), "--port", "0", "--limits", limits]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip().removeprefix("RIOT_API_URL=")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()

    def set(self, **settings):
        requests.get(self.url.format(route="_set"), params=settings, timeout=10).raise_for_status()

    def stats(self):
        return requests.get(self.url.format(route="_stats"), timeout=10).json()


class SharedReplay(Replay):
    """Starts once for many tests, as loading its matches takes a while."""

    def reset(self):
        self.set(key=self.KEY, app=1, hidden=0, fault_every=0, delay=0)
        self.earlier = Counter(super().stats())

    def stats(self):
        return Counter(super().stats()) - self.earlier


class Site:
    """`evensides` as a host runs it, with its own data folder."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.data, self.log = folder, folder / "data", folder / "log"
        self.command = [sys.executable, MANAGE]
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "EVENSIDES_DATA_DIR": str(self.data),
            "DATABASE_URL": "",
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start compiles the project again
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            process.wait()

    def attempt(self, *args):
        command = [*self.command, *args]
        return subprocess.run(command, env=self.env, cwd=self.folder, input="", capture_output=True, text=True)

    def run(self, *args):
        done = self.attempt(*args)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def copy_data(self, folder):
        shutil.copytree(folder, self.data)

    def migrate(self):
        self.run("shell", "--no-imports", "--command", "pass")  # as any first command does

    def spawn(self, *args):
        with self.log.open("a") as log:
            process = subprocess.Popen([*self.command, *args], env=self.env, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def serve(self, *options):
        process = self.spawn("serve", "--port", str(self.port), *options)

        def is_up():
            assert process.poll() is None, self.log.read_text()
            return self.health()["database"]

        wait_until(is_up)
        return process

    def wait_until_settled(self):
        """While its own worker and beat start, a slow machine's server may turn a burst of requests away."""
        wait_until(lambda: (health := self.health())["worker"] and health["beat"])

    def health(self):
        return requests.get(f"{self.url}/healthz", timeout=30).json()


@pytest.fixture
def replay(settings, real_time):
    with Replay() as server:
        settings.RIOT_API_URL, settings.RIOT_API_KEY = server.url, server.KEY
        yield server


@pytest.fixture
def empty_site(tmp_path, real_time):
    """It has never been started, and has no data folder yet."""
    with Site(tmp_path / "site") as site:
        yield site


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """Made by whichever of the run's workers needs it first."""
    own = tmp_path_factory.getbasetemp()
    template = Site((own.parent if WORKERS > 1 else own) / "migrated")
    with FileLock(template.folder / "lock"):
        if not (done := template.folder / "done").exists():
            template.migrate()
            done.touch()
    return template.data


@pytest.fixture
def site(empty_site, migrated_folder):
    """Its tables are made, and nothing is in them."""
    empty_site.copy_data(migrated_folder)
    return empty_site
