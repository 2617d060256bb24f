from typing import Any

from django.dispatch import receiver

from squads.events.services import event_recorded
from squads.models import Event


@receiver(event_recorded)
def open_next_week(event: Event, **kwargs: Any) -> None:
    """Beat would too, but whoever opens the link for the recap should find next week there."""
    if event.kind != Event.Kind.NIGHT_FINISHED:
        return
    # Every command loads this module at start-up, and need not load the engine with it.
    from squads.signup.services.plans import open_next

    if plan := event.league.plans.filter(nights=event.details["night"]).first():
        open_next(plan)
