from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import msgspec
from django.utils import timezone

from riot_sync.models import Lease
from riot_sync.riot.budget import Budget
from rosters.tokens import link_token

TERM = timedelta(seconds=30)


class LeaseLostError(Exception):
    """This process stalled for so long that another took over."""


class HeldLease:
    def __init__(self, holder: str) -> None:
        self.row = Lease.objects.filter(holder=holder)
        self.budget = msgspec.json.decode(Lease.load().budget, type=Budget)

    def renew(self) -> None:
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
