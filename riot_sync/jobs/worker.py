"""The chain of Celery tasks that keeps open syncs moving."""

from celery import shared_task
from django.db.models import Min
from django.utils import timezone

from riot_sync.jobs.slices import run_slice
from riot_sync.models import Lease, Sync
from rosters.common.background import wake
from rosters.tokens import link_token

BUSY_SECONDS = 1


def seconds_until_due() -> float | None:
    """None when no sync is open."""
    due_at = Sync.objects.open().aggregate(first=Min("due_at"))["first"]
    return None if due_at is None else max(0, (due_at - timezone.now()).total_seconds())


def wake_worker(at_least: float = 0) -> None:
    """Each wake-up cancels those before it, so however many are sent, one chain runs."""
    if (seconds := seconds_until_due()) is not None:
        ticket = link_token()
        Lease.objects.update_or_create(pk=1, defaults={"ticket": ticket})
        wake(work, ticket, countdown=max(seconds, at_least))


@shared_task(name="riot_sync.tasks.work")
def work(ticket: str) -> None:
    if Lease.objects.filter(ticket=ticket).exists():
        wake_worker(at_least=0 if run_slice() else BUSY_SECONDS)
