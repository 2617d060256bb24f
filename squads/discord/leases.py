"""Jobs that live in a row with a `resumes_at`, and are done by one worker at a time."""

from datetime import datetime, timedelta
from typing import TypeVar

from celery import Task
from django.db.models import Model, QuerySet
from django.utils import timezone

from rosters.common.background import wake

LEASE = timedelta(minutes=1)
LONGEST_COUNTDOWN = 60  # Beat finds whatever is due later.

Job = TypeVar("Job", bound=Model)


def lease(row: QuerySet[Job], **changes: object) -> QuerySet[Job]:
    """Pausing a row is the lease on it. If the worker dies, the pause runs out and beat starts another.

    What is returned finds the row for as long as the lease is ours.
    """
    now = timezone.now()
    if row.filter(resumes_at__lte=now).update(resumes_at=now + LEASE, **changes):
        return row.filter(resumes_at=now + LEASE)
    return row.none()


def wake_at(moment: datetime, task: Task, pk: int) -> None:
    if (seconds := (moment - timezone.now()).total_seconds()) <= LONGEST_COUNTDOWN:
        wake(task, pk, countdown=max(0, seconds))
