"""Whether each part of the site is alive."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.metadata import version

from django.conf import settings
from django.core.cache import caches
from django.core.checks import CheckMessage, run_checks
from django.db import connection
from django.utils import timezone
from redis import RedisError

from config.checks import HOSTING
from config.models import Heartbeat
from riot_sync.keys import KeyStatus, key_status

LONGEST_SILENCE = timedelta(seconds=90)  # three heartbeats


@dataclass(frozen=True)
class Pulse:
    seen_at: datetime | None

    @property
    def is_alive(self) -> bool:
        return self.seen_at is not None and timezone.now() - self.seen_at < LONGEST_SILENCE


class Health:
    """Making one reads the database; the properties that cost more are for the site's admin."""

    def __init__(self) -> None:
        seen_at = dict(Heartbeat.objects.values_list("process", "seen_at"))
        self.worker = Pulse(seen_at.get(Heartbeat.Process.WORKER))
        self.beat = Pulse(seen_at.get(Heartbeat.Process.BEAT))
        self.key: KeyStatus = key_status()

    @property
    def version(self) -> str:
        return version("evensides")

    @property
    def database(self) -> str:
        return connection.display_name

    @property
    def redis_is_alive(self) -> bool | None:
        """None on a site without Redis."""
        if not settings.REDIS_URL:
            return None
        try:
            caches["shared_counters"].has_key("ping")
        except RedisError:
            return False
        return True

    @property
    def warnings(self) -> list[CheckMessage]:
        return sorted(run_checks(tags=[HOSTING], include_deployment_checks=True), key=str)
