from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class BackgroundCommand(BaseCommand):
    """A process that runs beside `serve` and talks to it through Redis."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.REDIS_URL:
            raise CommandError("This needs REDIS_URL. Without it, `evensides serve` runs the worker and beat itself.")
        return super().execute(*args, **options)

    def announce(self, news: str) -> None:
        self.stdout.write(news)
        self.stdout.flush()
