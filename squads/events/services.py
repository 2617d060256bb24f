from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal

from rosters.models import League
from squads.models import Event

KEPT_FOR = timedelta(days=30)

event_recorded = Signal()  # Sent with `event`, inside the transaction of what happened.


@transaction.atomic(savepoint=False)
def record_event(league: League, kind: Event.Kind, **details: object) -> None:
    """It is numbered under the league's lock, so events become visible in the order of their numbers."""
    league.lock()
    event = league.events.create(number=latest_number(league) + 1, kind=kind, details=details)
    league.events.filter(created_at__lt=event.created_at - KEPT_FOR).delete()
    event_recorded.send(Event, event=event)


def latest_number(league: League) -> int:
    return league.events.aggregate(number=Max("number"))["number"] or 0
