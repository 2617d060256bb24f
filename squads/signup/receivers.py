from typing import Any

from django.dispatch import receiver

from squads.models import Night
from squads.nights.signals import night_finished


@receiver(night_finished)
def open_next_week(night: Night, **kwargs: Any) -> None:
    """Beat would too, but whoever opens the link for the recap should find next week there."""
    # Every command loads this module at start-up, and need not load the engine with it.
    from squads.signup.services.plans import open_next

    if night.plan:
        open_next(night.plan)
