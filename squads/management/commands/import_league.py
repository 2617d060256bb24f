from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.core.management import BaseCommand, CommandError

from rosters.models import User
from squads.lifecycle.moving.importing import MAX_NAME, import_league


class Command(BaseCommand):
    help = "Make a new league from the ZIP file that another site exported."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, metavar="USERNAME", help="a user who may create leagues")
        parser.add_argument("--name", default="", help="by default, the one that it had")

    def handle(self, *args: Any, file: Path, owner: str, name: str, **options: Any) -> str:
        user = User.objects.named(owner).first()
        if user is None:
            raise CommandError(f"There is no user called {owner}.")
        if len(name) > MAX_NAME:
            raise CommandError(f"A league's name has {MAX_NAME} characters at most.")
        try:
            with file.open("rb") as opened:
                league = import_league(user, opened, name.strip())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror or error}.") from error
        except PermissionDenied as error:
            raise CommandError(f"{user} may not create leagues. The site's admin can allow it.") from error
        except ValidationError as refusal:
            raise CommandError(" ".join(refusal.messages)) from refusal
        counts = f"Players: {league.players.count():,}. Results: {league.results.count():,}."
        return f"{league} is at {league.get_absolute_url()}. {counts}"
