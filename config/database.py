"""Bringing the database up to date, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from config.cli import CHECK_THE_FOLDER

ADVISORY_LOCK = crc32(b"evensides schema")


def describe_database() -> str:
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"


def migrate_if_needed() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            migrate()


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Both kinds of lock die with their process, so a kill leaves nothing stuck."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        lock = FileLock(f"{connection.settings_dict['NAME']}.lock")
        try:
            held = lock.acquire()
        except OSError as error:
            raise OperationalError(f"{error.strerror}; {CHECK_THE_FOLDER}") from error
        with held:
            yield
