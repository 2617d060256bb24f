from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from rosters.models import User


class UserCommand(BaseCommand):
    """A command that takes a username and prints one line."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> str:
        try:
            return self.line_for(User.objects.get_by_natural_key(username))
        except User.DoesNotExist as error:
            raise CommandError(f"There is no user called {username}.") from error
        except ValidationError as refusal:
            raise CommandError(" ".join(refusal.messages)) from refusal

    def line_for(self, user: User) -> str:
        raise NotImplementedError
