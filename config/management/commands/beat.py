from typing import Any

from config.background import run_beat
from config.management.background_command import BackgroundCommand


class Command(BackgroundCommand):
    help = "Run Celery's beat, which starts nightly syncs and resumes stopped work. A site with REDIS_URL needs one."

    def handle(self, *args: Any, **options: Any) -> None:
        self.announce("Beat is starting.")
        run_beat()
