import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import msgspec
from django.utils import timezone

from riot_sync.models import Lease
from riot_sync.riot.budget import Budget
from rosters.tokens import link_token

TERM = timedelta(seconds=30)
RENEW_SECONDS = 1


class LeaseLostError(Exception):
    """This process stalled for so long that another took over."""


class HeldLease:
    def __init__(self, holder: str) -> None:
        self.row = Lease.objects.filter(holder=holder)
        self.budget = msgspec.json.decode(Lease.load().budget, type=Budget)
        self.renewed_at = time.monotonic()

    def before_call(self) -> None:
        """Calls that a killed process did not record show in Riot's next reply, so they matter only near a limit."""
        if self.budget.is_tight(time.time()) or time.monotonic() - self.renewed_at >= RENEW_SECONDS:
            self.renew()

    def renew(self) -> None:
        self.renewed_at = time.monotonic()
        if not self.write(TERM):
            raise LeaseLostError

    def write(self, term: timedelta) -> int:
        return self.row.update(expires_at=timezone.now() + term, budget=msgspec.json.encode(self.budget).decode())


@contextmanager
def take_lease() -> Iterator[HeldLease | None]:
    """None while another process holds it."""
    holder, row, now = link_token(), Lease.load(), timezone.now()
    if not Lease.objects.filter(pk=row.pk, expires_at__lte=now).update(holder=holder, expires_at=now + TERM):
        yield None
        return
    lease = HeldLease(holder)
    try:
        yield lease
    finally:
        lease.write(-TERM)  # well past, in case another machine's clock is behind
