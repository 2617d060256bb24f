"""Time and memory of backing up and restoring a large archive: python -m benchmarks.backups [MATCHES]"""

import os
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.ingest import report
from tests.processes import Site
from tests.servers import Postgres

MATCHES = 200_000
GOAL_SECONDS, GOAL_MEGABYTES = 120, 200
MAKE_DEMO = "from squads.demo import open_demo; open_demo()"


def copy_rows(database: sqlite3.Connection, table: str, changes: dict[str, str], where: str) -> None:
    columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
    values = ", ".join(changes.get(column, column) for column in columns)
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}")


def grow_archive(database: sqlite3.Connection, matches: int) -> None:
    """Repeat the demo's matches under new ids."""
    while (last := database.execute("SELECT MAX(id) FROM riot_sync_match").fetchone()[0]) < matches:
        new_match = {"id": f"id + {last}", "code": f"'COPY_' || (id + {last})"}
        new_seat = {"id": "NULL", "match_id": f"match_id + {last}"}
        copy_rows(database, "riot_sync_match", new_match, f"id <= {matches - last}")
        copy_rows(database, "riot_sync_participation", new_seat, f"match_id <= {matches - last}")
    database.commit()


def measure(name: str, site: Site, *command: object) -> None:
    started = time.perf_counter()
    _, status, usage = os.wait4(site.spawn(*command).pid, 0)
    seconds, megabytes = time.perf_counter() - started, usage.ru_maxrss / 1024
    if status:
        sys.exit(site.log.read_text())
    figure = f"{seconds:.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of CPU), {megabytes:.0f} MB"
    report(
        name, figure, f"{GOAL_SECONDS} s, {GOAL_MEGABYTES} MB", seconds < GOAL_SECONDS and megabytes < GOAL_MEGABYTES
    )


def main() -> None:
    matches = int(sys.argv[1]) if sys.argv[1:] else MATCHES
    with TemporaryDirectory() as name, Postgres() as postgres:
        folder = Path(name)
        file, source, on_sqlite, on_postgres = folder / "backup", *(Site(folder / site) for site in "abc")
        on_postgres.env["DATABASE_URL"] = postgres.url
        source.run("shell", "-c", MAKE_DEMO)
        with closing(sqlite3.connect(source.folder / "data/evensides.sqlite3")) as database:
            grow_archive(database, matches)
            started = time.perf_counter()
            database.execute("VACUUM INTO ?", [str(folder / "copy")])
        print(f"Baseline, SQLite's own copy of {matches:,} matches: {time.perf_counter() - started:.0f} s")
        measure("Backup of SQLite", source, "backup", file)
        print(f"  {source.log.read_text().split(' of ')[0]} in {file.stat().st_size / 2**20:.0f} MB")
        measure("Restore to PostgreSQL", on_postgres, "restore", file)
        measure("Backup of PostgreSQL", on_postgres, "backup", file)
        measure("Restore to SQLite", on_sqlite, "restore", file)


if __name__ == "__main__":
    main()
