from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import receiver

from riot_sync.models import Sync
from riot_sync.signals import sync_finished
from squads.events.services import record_event
from squads.models import Event


@receiver(sync_finished)
def record_sync(sync: Sync, **kwargs: Any) -> None:
    with suppress(ValidationError), transaction.atomic():  # the league may have been deleted meanwhile
        record_event(sync.league, Event.Kind.SYNC_FINISHED, sync=sync.pk)
