import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError

from config.backups.archive import BackupError, open_backup
from config.backups.restoring import restore, site_has_data
from config.cli import explained
from config.database import describe_database


class Command(BaseCommand):
    help = "Replace the whole site with a backup, made on either database by this release or an earlier one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            *("--replace", "--noinput", "--no-input"),
            action="store_true",
            help="overwrite a site that has data without asking",
        )

    def handle(self, *args: Any, file: Path, replace: bool, verbosity: int, **options: Any) -> None:
        try:
            with open_backup(file) as backup:
                if site_has_data() and not (replace or host_agrees()):
                    raise BackupError("This site has data. To overwrite it with the backup, add --replace.")
                restore(backup)
        except BackupError as error:
            raise CommandError(f"{error}\nNothing was changed.") from error
        except DatabaseError as error:
            cause = explained(error)
            raise CommandError(f"Cannot restore to {describe_database()}, so it is as it was: {cause}.") from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        if verbosity:
            made = f"{backup.manifest.made_at:%Y-%m-%d %H:%M %Z}"
            self.stdout.write(f"Restored {backup.manifest.rows:,} rows, as of {made}, to {describe_database()}.")


def host_agrees() -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"Everything now in {describe_database()} will be lost. Type yes to go on: ", end="", flush=True)
    return sys.stdin.readline().strip().lower() == "yes"
