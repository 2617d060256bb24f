"""Keeping each night's message true. A change only marks it as outdated, and a task then sends what is true by then."""

import logging
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from rosters.tokens import digest, link_token
from squads.discord.app.bot import ANOTHERS_MESSAGE, UNKNOWN_MESSAGE, Bot, DiscordError
from squads.discord.app.credentials import current_app
from squads.discord.leases import lease, wake_at
from squads.models import Night, NightMessage

logger = logging.getLogger(__name__)

# A burst of taps becomes one edit, and a double tap is over before the buttons change.
BATCH = timedelta(seconds=2)
RETRY_SECONDS = (5, 15, 30, 60)
# Discord does not say when a message is deleted, and a night also changes with the hour and with votes.
LOOKED_AT_EVERY, LOOKED_AFTER_FOR = timedelta(minutes=10), timedelta(days=2)
MOST_A_SWEEP = 50

Messages = QuerySet[NightMessage]


def outdate(messages: Messages) -> None:
    """Call in the transaction of the change."""
    soon = Value(timezone.now() + BATCH)
    if messages.update(changes=F("changes") + 1, due_at=Least(Coalesce("due_at", soon), soon)):
        wake_editors(messages)


def wake_editors(messages: Messages) -> None:
    due = messages.exclude(due_at=None).order_by("-night")
    for pk, moment in due.values_list("pk", Greatest("due_at", "resumes_at"))[:MOST_A_SWEEP]:
        wake_at(moment, update_night_message, pk)


@shared_task(name="squads.tasks.update_night_message")
def update_night_message(pk: int) -> None:
    row = NightMessage.objects.filter(pk=pk)
    leased = lease(row.filter(due_at__lte=timezone.now()), tries=F("tries") + 1)
    message = leased.select_related("night__league", "connection").first()
    if message is None:
        return
    is_current = message.night.when > timezone.now() - LOOKED_AFTER_FOR
    try:
        _send(message, is_current)
    except DiscordError as error:
        leased.update(**_after(error, message, is_current))
    else:
        leased.update(resumes_at=timezone.now() + BATCH, tries=0, is_refused=False)
        next_look = timezone.now() + LOOKED_AT_EVERY if is_current else None
        row.filter(changes=message.changes).update(due_at=next_look)
    wake_editors(row)


def _send(message: NightMessage, is_current: bool) -> None:
    if (app := current_app()) is None:
        return
    bot = Bot(app, patience=0)
    try:
        _show(bot, message, may_post=is_current)
    except DiscordError as error:
        if error.code not in {UNKNOWN_MESSAGE, ANOTHERS_MESSAGE}:  # The latter is from an app that was replaced.
            raise
        _note(message, message_id="", nonce=link_token())
        _show(bot, message, may_post=is_current)
    _ping(bot, message)


def _show(bot: Bot, message: NightMessage, *, may_post: bool) -> None:
    # Every command loads this module at start-up, and need not load the engine with it.
    from squads.discord.app.nights.message import message_of

    content, channel_id = message_of(message.night), message.connection.channel_id
    shown = digest(str(content.as_edit()))
    # Only an edit tells us whether the message is still there, so one with buttons gets it even if nothing differs.
    needs_edit = message.shown != shown or (may_post and message.night.state in Night.UNFINISHED)
    if not message.message_id:
        if not may_post:
            return
        _note(message, message_id=bot.post(channel_id, content, message.nonce))
        needs_edit = False
    if needs_edit or message.tries > 1:  # An earlier try may have got through unanswered, with what was true then.
        bot.edit(channel_id, message.message_id, content)
    _note(message, shown=shown)


def _ping(bot: Bot, message: NightMessage) -> None:
    from squads.discord.app.nights import pings  # as above

    news = pings.news_of(message.night)
    done = [key for key in message.announced if key in news.occasions]
    while keys := [key for key in news.occasions if key not in done][: pings.MOST_A_MESSAGE]:
        if ping := pings.ping_of(message.night, news, keys):
            bot.post(message.connection.channel_id, ping, f"{message.nonce} {keys}")
        done = [*done, *keys]
        _note(message, announced=done)
    if done != message.announced:
        _note(message, announced=done)


def _note(message: NightMessage, **news: Any) -> None:
    """At once, since the next call may fail. Through a queryset, since the row may be gone."""
    NightMessage.objects.filter(pk=message.pk).update(**news)
    for field, value in news.items():
        setattr(message, field, value)


def _after(error: DiscordError, message: NightMessage, is_current: bool) -> dict[str, Any]:
    """An outage is waited out, however long. A refusal is tried again only while the night matters."""
    now = timezone.now()
    if error.may_pass:
        seconds = error.wait or RETRY_SECONDS[min(message.tries, len(RETRY_SECONDS)) - 1]
        return {"resumes_at": now + timedelta(seconds=seconds)}
    logger.warning("Could not show %s in Discord: %s", message.night, error)
    return {"resumes_at": now, "is_refused": True, "due_at": now + LOOKED_AT_EVERY if is_current else None}
