"""PostgreSQL and Redis servers of the tests' own, on free ports and in scratch folders.

`python -m tests.servers COMMAND...` runs a command with TEST_DATABASE_URL and TEST_REDIS_URL set to a fresh pair.
"""

import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import redis

from tests.processes import free_port, missing, wait_until


def program(name):
    """Debian keeps its servers off a user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    return shutil.which(name, path=os.pathsep.join(folders)) or missing(f"{name} is not installed")


class Server:
    """Subclasses give `command` and `answers`. A stopped server starts again on the same port, with its data."""

    stop_signal = signal.SIGTERM
    run_as = {}

    def __init__(self):
        self.scratch = TemporaryDirectory(prefix="evensides-server-")
        self.folder, self.port = Path(self.scratch.name), free_port()
        self.log = self.folder / "log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        self.scratch.cleanup()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, stdout=log, stderr=log, **self.run_as)

        def is_up():
            assert self.process.poll() is None, self.log.read_text()
            return self.answers()

        wait_until(is_up)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Server):
    stop_signal = signal.SIGINT  # cuts its clients off

    def __init__(self):
        super().__init__()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.database_numbers = count()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.run_as = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [program("initdb"), *options, "data"], cwd=self.folder, check=True, capture_output=True, **self.run_as
        )

    def command(self):
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, copy_of="template1"):
        name = f"site_{next(self.database_numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2]}")
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"


class Redis(Server):
    """Saves nothing, so a restart loses every queued message."""

    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


def main():
    with Postgres() as database, Redis() as counters:
        urls = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": counters.url.removesuffix("0") + "{worker}"}
        return subprocess.call(sys.argv[1:], env=os.environ | urls)


if __name__ == "__main__":
    sys.exit(main())
