"""The real settings with a beat too slow to help, so that a test can tell that the worker was woken."""

from config.settings import *  # noqa: F403
from config.settings import CELERY_BEAT_SCHEDULE

for entry in CELERY_BEAT_SCHEDULE.values():
    entry["schedule"] = 24 * 3600
