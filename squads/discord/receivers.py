"""Which events are posted, and when."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from riot_sync.models import Sync
from riot_sync.signals import sync_finished
from squads.discord.outbox import REMINDER_AHEAD, announce, remind_of, schedule
from squads.events.services import event_recorded
from squads.models import Event, Night, Post

logger = logging.getLogger(__name__)

MORNING_HOUR = 9
SHORTEST_NIGHT = timedelta(hours=4)  # Games that start at eight in the morning are recapped the next day.
BETWEEN_LISTS = timedelta(hours=6)  # The reminder has the list too.


@contextmanager
def harmless() -> Iterator[None]:
    """Whatever goes wrong with a post, the action that caused it stands."""
    try:
        with transaction.atomic():
            yield
    except Exception:
        logger.exception("Could not queue a Discord post")


@receiver(event_recorded)
def post_news(event: Event, **kwargs: Any) -> None:
    if post := POSTERS.get(event.kind):
        with harmless():
            post(event)


def _post_teams(event: Event) -> None:
    sheet = event.league.sheets.get(pk=event.details.get("lineup") or event.details["draw"])
    announce(event.league, Post.Kind.TEAMS, is_update=event.details["revision"] > 1, sheet=sheet)


def _post_result(event: Event) -> None:
    league = event.league
    result = league.results.get(pk=event.details["result"])
    announce(league, Post.Kind.RESULT, is_update=event.kind != Event.Kind.RESULT_RECORDED, result=result)
    # People go to bed without finishing the night, and it still gets its recap.
    if result.revision_id and (night := league.nights.filter(rounds__sheets__revisions=result.revision_id).first()):
        _schedule_recap(night)


def _post_recap(event: Event) -> None:
    _schedule_recap(event.league.nights.get(pk=event.details["night"]))


def _schedule_recap(night: Night) -> None:
    # A planned night's teams may have been made days before it is played.
    mornings = (morning_after(start + SHORTEST_NIGHT) for start in (night.started_at, night.starts_at) if start)
    if due_at := next((morning for morning in mornings if morning > timezone.now()), None):
        schedule(night.league, Post.Kind.RECAP, due_at, night=night)


def _post_sign_up(event: Event) -> None:
    """A night is announced when it is planned, moved or called off. New answers wait for the next morning's list."""
    if event.kind == Event.Kind.NIGHT_CHANGED and not event.details.get("is_moved"):
        return
    league, now = event.league, timezone.now()
    night = league.nights.filter(pk=event.details["night"], started_at=None, starts_at__gt=now).first()
    if night is None:
        return
    if event.kind != Event.Kind.ANSWER_CHANGED:
        announce(league, Post.Kind.LIST, is_update=event.kind != Event.Kind.NIGHT_PLANNED, night=night)
        remind_of(night)
    elif not Post.objects.filter(kind=Post.Kind.LIST, night=night).exists():
        morning, reminder = morning_after(now), night.when - REMINDER_AHEAD
        if morning < night.when and abs(morning - reminder) > BETWEEN_LISTS:
            schedule(league, Post.Kind.LIST, morning, night=night)


POSTERS: dict[str, Callable[[Event], None]] = {
    Event.Kind.ANSWER_CHANGED: _post_sign_up,
    Event.Kind.NIGHT_PLANNED: _post_sign_up,
    Event.Kind.NIGHT_CHANGED: _post_sign_up,
    Event.Kind.NIGHT_CANCELLED: _post_sign_up,
    Event.Kind.NIGHT_FINISHED: _post_recap,
    Event.Kind.TEAMS_PUBLISHED: _post_teams,
    Event.Kind.RESULT_RECORDED: _post_result,
    Event.Kind.RESULT_CORRECTED: _post_result,
    Event.Kind.RESULT_VOIDED: _post_result,
    Event.Kind.RESULT_RESTORED: _post_result,
}


@receiver(sync_finished)
def post_sync_news(sync: Sync, **kwargs: Any) -> None:
    if sync.is_nightly and sync.state == Sync.State.DONE:
        with harmless():
            schedule(sync.league, Post.Kind.SYNC, morning_after(timezone.now()))


def morning_after(moment: datetime) -> datetime:
    local = moment.astimezone(timezone.get_default_timezone())
    morning = local.replace(hour=MORNING_HOUR, minute=0, second=0, microsecond=0)
    return morning if morning > local else morning + timedelta(days=1)
