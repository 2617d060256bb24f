from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandParser


class Command(createsuperuser.Command):
    """Django either demands --email or refuses it. Deployment scripts come with and without."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--email", help="Not needed and not stored: the site sends no mail.")
