from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from config.health import record_heartbeat
from config.models import Heartbeat


@shared_task
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


@shared_task
def worker_heartbeat() -> None:
    """A task like any other, so that a worker that lives but takes no tasks counts as down."""
    record_heartbeat(Heartbeat.Process.WORKER)
