import sys
from typing import Any

from config.background import run_worker
from config.management.background_command import BackgroundCommand


class Command(BackgroundCommand):
    help = "Run a Celery worker, which syncs with Riot and posts to Discord. A site with REDIS_URL needs one or more."

    def handle(self, *args: Any, **options: Any) -> None:
        self.announce("The worker is starting.")
        sys.exit(run_worker())
