"""Runs the benchmarks, each in a process and on a database of its own."""

import os
import sys
from argparse import ArgumentParser
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scratch import Options, run_benchmark

NAMES = (
    "lineups",
    "fairness",
    "draws",
    "rounds",
    "prediction",
    "ingest",
    "lists",
    "players",
    "results",
    "scoreboards",
    "nights",
    "moving",
    "discord",
    "site",
    "load",
)
ON_BOTH_DATABASES = ("site", "load")


def command_line() -> ArgumentParser:
    parser = ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog="If TEST_DATABASE_URL names a PostgreSQL server, site and load run again on a scratch database there.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", default=NAMES, help=f"default: {' '.join(NAMES)}")
    parser.add_argument("--seed", type=int, default=1, help="for other invented inputs")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="keep the large SQLite site here, or reuse it")
    parser.add_argument(
        "--only", default="", metavar="REGEX", help="discord, site, load: only the lines whose names match"
    )
    parser.add_argument("--database", choices=("sqlite", "postgresql"), help="site, load: only this one")
    return parser


def main() -> None:
    parser = command_line()
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(NAMES):
        parser.error(f"there is no benchmark called {min(unknown)}")
    postgres = os.environ.get("TEST_DATABASE_URL")
    if asked.database == "postgresql" and not postgres:
        parser.error("set TEST_DATABASE_URL to a server, such as postgres://postgres@127.0.0.1/postgres")
    both = {"sqlite": None} | ({"postgresql": postgres} if postgres else {})
    servers = [server for database, server in both.items() if asked.database in (None, database)]

    failed = []
    with TemporaryDirectory() as folder:
        options = Options(asked.seed, asked.keep or Path(folder, "large.sqlite3"), asked.only)
        for name in asked.names:
            for server in servers if name in ON_BOTH_DATABASES else [None]:
                process = get_context("spawn").Process(target=run_benchmark, args=(name, options, server))
                process.start()
                process.join()
                failed += [name] if process.exitcode else []
    if failed:
        sys.exit(f"Did not run to the end: {', '.join(failed)}")


if __name__ == "__main__":
    main()
