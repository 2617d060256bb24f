from celery import shared_task

from riot_sync.accounts import forget_untracked
from riot_sync.champions import refresh_champions
from riot_sync.jobs.worker import wake_worker
from riot_sync.syncs import start_due_syncs


@shared_task
def tick() -> None:
    """Beat calls this twice a minute. It finds all its work in the database, so a missed call costs nothing."""
    forget_untracked()
    start_due_syncs()
    wake_worker()


@shared_task
def read_champions() -> None:
    """A sync does this too, but a league without a Riot key has none."""
    refresh_champions()
