"""The two ways in which an open night is written to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from django.core.exceptions import ValidationError

from rosters.common.access import locked
from rosters.common.seen import require_seen
from rosters.models import Membership
from squads.draws.refusals import refusing
from squads.models import Night
from squads.nights.evening import Evening, stamp_of

MOVED_ON = "The night had moved on, so nothing was done. This is how it stands now."

T = TypeVar("T")
Plan = Callable[[Evening], Callable[[], T]]


@contextmanager
def changing(member: Membership, night: Night, seen: str | None = None) -> Iterator[Evening]:
    """The open night as it is now that nobody else can change it. Open pages follow once the block ends.

    `seen` is the evening's version as the caller saw it.
    """
    with locked(member), refusing():
        night.refresh_from_db()
        night.league = member.league
        if night.is_planned:
            raise ValidationError("This night has not started yet.")
        if not night.is_open:
            raise ValidationError(f"This night is {night.state}. Start a new one to play on.")
        evening = Evening(night)
        if seen is not None:
            require_seen(seen, evening.version, MOVED_ON)
        yield evening
        night.save()


def carry_out(member: Membership, night: Night, plan: Plan[T], seen: str | None = None) -> T:
    """`plan` searches for teams, and returns the step that stores them. It runs before the lock is taken, and again
    under the lock only if it was refused or the night has changed meanwhile."""
    night.league, store = member.league, None
    stamp = stamp_of(night)
    with suppress(ValidationError), refusing():
        store = plan(Evening(night)) if night.is_open else None
    with changing(member, night, seen) as evening:
        return (store if store and stamp == stamp_of(night) else plan(evening))()
