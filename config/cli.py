"""The `evensides` command: Django's own, which also prepares the database for the commands that use it."""

import os
import sys
from importlib.metadata import version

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
from django.db import DatabaseError

# What `evensides help` lists. Django's commands for developers run too.
COMMANDS = {
    "serve": "Run the site; add --demo to try it with an invented league",
    "worker": "Do the background work of a site with Redis",
    "beat": "Schedule the background work of a site with Redis",
    "createsuperuser": "Make a site admin",
    "reset_password": "Print a link that sets a user's new password",
    "create_token": "Print a new API token for a user",
    "sync": "Sync with Riot now",
    "add_scoreboards": "Add games to a league from replays or Riot's JSON",
    "import_league": "Make a league from another site's export",
    "backup": "Write the whole site to one file",
    "restore": "Replace the whole site with a backup",
    "check": "List set-up mistakes; add --deploy for a public site",
    "draw": "Draw teams or plan rounds from a list of people, without a site",
    "backtest": "Test the predictions on a file of results, without a site",
}
# These work on files alone, so they skip Django's start-up and leave no data folder behind.
STANDALONE_COMMANDS = {"draw", "backtest"}
COMMANDS_THAT_SKIP_MIGRATING = {"check", "makemigrations", "migrate", "showmigrations", "spectacular", "sqlmigrate"}
CHECK_THE_FOLDER = "check that this user may write to the data folder and its files, and that the disk has room"
INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # Our matrices are small: more BLAS threads only add start-up time and contention.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Names come in any script, and Windows would write a redirected list in its local code page.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        match sys.argv[1:]:
            case [] | ["help" | "--help" | "-h"]:
                print(usage())
            case ["version" | "--version"]:
                print(version("evensides"))
            case [command, *_] if command in STANDALONE_COMMANDS:
                settings.configure()
                load_command_class("squads", command).run_from_argv(sys.argv)
            case [command, *options]:
                run_on_site(command, options)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def usage() -> str:
    commands = "\n".join(f"  {name:17}{purpose}" for name, purpose in COMMANDS.items())
    return f"Usage: evensides COMMAND [OPTIONS]\n\n{commands}\n\n`evensides help COMMAND` lists a command's options."


def run_on_site(command: str, options: list[str]) -> None:
    if command == "serve" and "--demo" in options:
        os.environ["EVENSIDES_DEMO"] = "true"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(f"Evensides cannot start: {error}")
    except OSError as error:
        sys.exit(f"Evensides cannot start: {error}; {CHECK_THE_FOLDER}.")
    if command not in get_commands().keys() - COMMANDS_THAT_SKIP_MIGRATING or {"-h", "--help"} & set(options):
        execute_from_command_line(sys.argv)
        return

    from config.checks import HOSTING
    from config.database import describe_database, migrate_if_needed

    os.umask(0o077)  # the database holds the Riot key, and a folder that the host chose may be open to others
    try:
        BaseCommand().check(tags=[HOSTING])
        if command != "backup":  # it migrates later, as a draft that it clears may be what fills the disk
            migrate_if_needed()
        execute_from_command_line(sys.argv)
    except CommandError as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"Evensides cannot use {describe_database()}: {explained(error)}.")


def explained(error: Exception) -> str:
    """One line. SQLite's own words for a read-only folder or a full disk name neither."""
    match cause := str(error).partition("\n")[0].rstrip("."):
        case "unable to open database file" | "attempt to write a readonly database" | "disk I/O error":
            return f"{cause}; {CHECK_THE_FOLDER}"
        case "file is not a database" | "database disk image is malformed":
            return f"{cause}; move it away and restore a backup"
    return cause
