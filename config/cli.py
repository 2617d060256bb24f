"""The `evensides` command: Django's own, which also prepares the database for the commands that use it."""

import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    BaseCommand,
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)

# These work on files alone, so they skip Django's start-up and leave no data folder behind.
STANDALONE_COMMANDS = {"draw", "backtest"}
COMMANDS_THAT_SKIP_MIGRATING = {"check", "makemigrations", "migrate", "showmigrations", "spectacular", "sqlmigrate"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # Our matrices are small: more BLAS threads only add start-up time and contention.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Names come in any script, and Windows would write a redirected list in its local code page.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    command, *options = sys.argv[1:] or ["help"]

    if command in STANDALONE_COMMANDS:
        settings.configure()
        load_command_class("squads", command).run_from_argv(sys.argv)
        return

    if command == "serve" and "--demo" in options:
        os.environ["EVENSIDES_DEMO"] = "true"
    try:
        django.setup()
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Evensides cannot start: {error}")
    if command in get_commands().keys() - COMMANDS_THAT_SKIP_MIGRATING and not {"-h", "--help"} & set(options):
        prepare_site()
    execute_from_command_line(sys.argv)


def prepare_site() -> None:
    from django.db import OperationalError

    from config.checks import HOSTING
    from config.database import describe_database, migrate_if_needed

    os.umask(0o077)  # the database holds the Riot key, and a folder that the host chose may be open to others
    try:
        BaseCommand().check(tags=[HOSTING])
        migrate_if_needed()
    except CommandError as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"Evensides cannot use {describe_database()}: {error}")
