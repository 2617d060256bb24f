import logging
from typing import Any

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def wake(task: Task, *args: Any, countdown: float = 0) -> None:
    """Queue a task once the transaction commits. The job itself is in the database, where beat finds it
    again, so a broker that is down only delays it."""
    transaction.on_commit(lambda: send_task(task, *args, countdown=countdown))


def send_task(task: Task, *args: Any, countdown: float = 0) -> None:
    try:
        task.apply_async(args, countdown=countdown)
    except OperationalError as error:
        logger.warning("Could not queue %s: %s", task.name, error)
