"""Whether each part of the site is doing its job."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib.metadata import version
from pathlib import Path
from shutil import disk_usage

from django.conf import settings
from django.core.cache import caches
from django.core.checks import CheckMessage, run_checks
from django.db import DatabaseError, connection
from django.utils import timezone
from redis import RedisError

from config.checks import HOSTING
from config.models import Heartbeat
from riot_sync.keys import KeyStatus, key_status

logger = logging.getLogger(__name__)

LONGEST_SILENCE = timedelta(seconds=90)  # three heartbeats
LEAST_FREE_BYTES = 4 * 2**20  # SQLite's log grows to this size in ordinary use


def record_heartbeat(process: Heartbeat.Process) -> None:
    try:
        Heartbeat.objects.update_or_create(process=process, defaults={"seen_at": timezone.now()})
    except DatabaseError as error:
        logger.warning("The %s cannot write to the database: %s", process, error)
    finally:
        connection.close()  # beat has no request or task whose end would give it back, or replace a broken one


def disk_has_room() -> bool | None:
    """None on PostgreSQL, whose disk we cannot see: when that one is full, the heartbeats stop."""
    if connection.vendor != "sqlite":
        return None
    return disk_usage(Path(connection.settings_dict["NAME"]).parent).free >= LEAST_FREE_BYTES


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
        self.disk_has_room = disk_has_room()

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
