"""Which events are posted, and when."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from riot_sync.models import Sync
from riot_sync.signals import sync_finished
from squads.discord.outbox import announce, schedule
from squads.models import Night, Post, Result, ResultChange, Revision
from squads.nights.signals import night_finished
from squads.results.signals import result_changed
from squads.sheets.services import published

logger = logging.getLogger(__name__)

MORNING_HOUR = 9
SHORTEST_NIGHT = timedelta(hours=4)  # Games that start at eight in the morning are recapped the next day.


@contextmanager
def harmless() -> Iterator[None]:
    """Whatever goes wrong with a post, the action that caused it stands."""
    try:
        with transaction.atomic():
            yield
    except Exception:
        logger.exception("Could not queue a Discord post")


@receiver(published)
def post_teams(revision: Revision, **kwargs: Any) -> None:
    with harmless():
        announce(revision.sheet.league, Post.Kind.TEAMS, is_update=revision.number > 1, sheet=revision.sheet)


@receiver(result_changed)
def post_result(result: Result, action: str, **kwargs: Any) -> None:
    with harmless():
        announce(result.league, Post.Kind.RESULT, is_update=action != ResultChange.Action.RECORDED, result=result)
        # People go to bed without finishing the night, and it still gets its recap.
        nights = result.league.nights.filter(rounds__sheets__revisions=result.revision_id)
        if result.revision_id and (night := nights.first()):
            post_recap(night)


@receiver(night_finished)
def post_recap(night: Night, **kwargs: Any) -> None:
    due_at = morning_after(night.when + SHORTEST_NIGHT)
    if due_at > timezone.now():
        with harmless():
            schedule(night.league, Post.Kind.RECAP, due_at, night=night)


@receiver(sync_finished)
def post_sync_news(sync: Sync, **kwargs: Any) -> None:
    if sync.is_nightly and sync.state == Sync.State.DONE:
        with harmless():
            schedule(sync.league, Post.Kind.SYNC, morning_after(timezone.now()))


def morning_after(moment: datetime) -> datetime:
    local = moment.astimezone(timezone.get_default_timezone())
    morning = local.replace(hour=MORNING_HOUR, minute=0, second=0, microsecond=0)
    return morning if morning > local else morning + timedelta(days=1)
