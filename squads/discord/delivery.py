"""Emptying a league's outbox: one message a task, oldest first, and by one worker at a time."""

import logging
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db import OperationalError
from django.utils import timezone

from squads.discord import client
from squads.discord.leases import lease, wake_at
from squads.models import Post, Webhook

logger = logging.getLogger(__name__)

RETRY_SECONDS = (5, 30, 120, 600)
# These wait for their hour, and do not hold up the news of an evening.
TIMED_KINDS = (Post.Kind.RECAP, Post.Kind.SYNC, Post.Kind.LIST, Post.Kind.REMINDER)
FRESH_FOR, TIMED_FRESH_FOR = timedelta(minutes=30), timedelta(hours=12)

Changes = dict[str, Any]


def wake_sender(webhook_id: int) -> None:
    if times := Post.objects.filter(webhook=webhook_id).values_list("due_at", "webhook__resumes_at").first():
        wake_at(max(times), deliver, webhook_id)


@shared_task(name="squads.tasks.deliver")
def deliver(webhook_id: int) -> None:
    # A new address ends the lease, and is not blamed for what happened to the old one.
    now, leased = timezone.now(), lease(Webhook.objects.filter(pk=webhook_id))
    if webhook := leased.select_related("league").first():
        leased.update(**{"resumes_at": now, **_send_next(webhook)})
        wake_sender(webhook_id)


def _send_next(webhook: Webhook) -> Changes:
    """Returns what has changed about the webhook."""
    now = timezone.now()
    dropped, _ = (
        webhook.posts.filter(due_at__lt=now - FRESH_FOR)
        .exclude(kind__in=TIMED_KINDS, due_at__gte=now - TIMED_FRESH_FOR)
        .delete()
    )
    changes = _failed(Webhook.Failure.STALE) if dropped and not webhook.failure else {}
    post = webhook.posts.filter(due_at__lte=now).first()
    return changes | _send(post) if post else changes


def _send(post: Post) -> Changes:
    # Every command loads this module at start-up, and need not load the engine with it.
    from squads.discord.wording import messages_of

    try:
        unsent = messages_of(post)[post.messages_sent :]
    except OperationalError:
        raise  # The database is away, and the post will keep.
    except Exception:
        logger.exception("Could not put %s into words", post)
        return _settle(post, client.Reply(failure=Webhook.Failure.FAULT), is_last=True)
    if not unsent:
        post.delete()
        return {}
    return _settle(post, client.send(post.webhook, unsent[0]), is_last=len(unsent) == 1)


def _settle(post: Post, reply: client.Reply, is_last: bool) -> Changes:
    # Through a queryset, since a newer post may have taken this one's place meanwhile.
    row, wait = Post.objects.filter(pk=post.pk), reply.wait
    if reply.is_sent and not is_last:
        row.update(messages_sent=post.messages_sent + 1)
    elif reply.failure == Webhook.Failure.OUTAGE and post.failed_tries < len(RETRY_SECONDS):
        row.update(failed_tries=post.failed_tries + 1)
        wait = max(wait, RETRY_SECONDS[post.failed_tries])
    elif reply.failure == Webhook.Failure.GONE:
        Post.objects.filter(webhook=post.webhook, webhook__token=post.webhook.token).delete()
    elif reply.is_sent or reply.failure:
        row.delete()
    now = timezone.now()
    changes = {"resumes_at": now + timedelta(seconds=wait)}
    if reply.is_sent:
        return {**changes, "posted_at": now, "failure": "", "failed_at": None}
    return changes | _failed(reply.failure) if reply.failure else changes


def _failed(failure: str) -> Changes:
    return {"failure": failure, "failed_at": timezone.now()}
