"""Sets Django up for one benchmark: a scratch folder, an empty database, and no way out to real services."""

import os
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import django
import psycopg
from django.core.management import call_command
from django.db import connection

from benchmarks.figures import missed


@dataclass(frozen=True)
class Options:
    seed: int
    large_site: Path
    only: str


def run_benchmark(name: str, options: Options, postgres: str | None) -> None:
    """A benchmark is imported only once Django is set up, so it can import models like any other module."""
    sys.stdout.reconfigure(line_buffering=True)
    with scratch_database(postgres) if postgres else nullcontext("") as database_url, scratch_site(database_url):
        benchmark = import_module(f"benchmarks.{name}")
        print(f"\n== {name} ({connection.display_name}): {benchmark.__doc__.splitlines()[0]}")
        benchmark.main(options)
    print(f"== {name}: {len(missed)} MISSED" if missed else f"== {name}: no goal missed")


@contextmanager
def scratch_database(server: str) -> Iterator[str]:
    name = f"evensides_benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=name).geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def scratch_site(database_url: str) -> Iterator[None]:
    """Commands and servers that a benchmark starts inherit this site through the environment."""
    with TemporaryDirectory() as folder, socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed_port.getsockname()[1]}"
        for name in [
            name for name in os.environ if name.startswith(("EVENSIDES_", "REDIS_URL", "RIOT_API_KEY", "DISCORD_"))
        ]:
            del os.environ[name]
        os.environ.update(
            dict.fromkeys(("RIOT_API_URL", "DATA_DRAGON_URL", "DISCORD_URL"), nowhere),
            DJANGO_SETTINGS_MODULE="config.settings",
            EVENSIDES_DATA_DIR=folder,
            DATABASE_URL=database_url,
            OPENBLAS_NUM_THREADS="1",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield
