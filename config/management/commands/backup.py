import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backups.archive import BackupError
from config.backups.saving import back_up
from config.database import describe_database


class Command(BaseCommand):
    help = "Write the whole site to one file, while it runs. The file holds the Riot key, so keep it private."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def run_from_argv(self, argv: list[str]) -> None:
        # Python's own answer to a request to stop is to die on the spot, which would leave the draft behind.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("The backup was stopped."))
        super().run_from_argv(argv)

    def handle(self, *args: Any, file: Path, verbosity: int, **options: Any) -> None:
        try:
            manifest = back_up(file)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        if verbosity:
            self.stdout.write(f"Saved {manifest.rows:,} rows of {describe_database()} to {file}.")
