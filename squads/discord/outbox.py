"""Putting posts in a league's outbox, in the transaction of whatever caused them."""

from datetime import datetime, timedelta

from django.db.models import Model
from django.utils import timezone

from rosters.models import League
from squads.discord.delivery import TIMED_KINDS, wake_sender
from squads.models import Night, Post, Webhook

# Time to undo a slip, and for a burst of swaps or re-rolls to end.
NEWS_DELAY, UPDATE_DELAY = timedelta(seconds=5), timedelta(seconds=30)
REMINDER_AHEAD = timedelta(days=1)
SWITCHES = {
    Post.Kind.LIST: "posts_sign_ups",
    Post.Kind.REMINDER: "posts_sign_ups",
    Post.Kind.TEAMS: "posts_teams",
    Post.Kind.RESULT: "posts_results",
    Post.Kind.RECAP: "posts_recaps",
    Post.Kind.SYNC: "posts_recaps",
}


def announce(league: League, kind: Post.Kind, *, is_update: bool, **subject: Model) -> None:
    due_at = timezone.now() + (UPDATE_DELAY if is_update else NEWS_DELAY)
    schedule(league, kind, due_at, is_update=is_update, **subject)


def remind_of(night: Night) -> None:
    if (due_at := night.when - REMINDER_AHEAD) > timezone.now():
        schedule(night.league, Post.Kind.REMINDER, due_at, night=night)


def schedule(league: League, kind: Post.Kind, due_at: datetime, *, is_update: bool = False, **subject: Model) -> None:
    """Call in a transaction. Does nothing unless the league has a live webhook that wants this kind."""
    league.lock()
    wanting = Webhook.objects.filter(league=league, **{SWITCHES[kind]: True})
    if webhook := wanting.exclude(failure=Webhook.Failure.GONE).first():
        add_post(webhook, kind, due_at, is_update=is_update, **subject)


def add_post(webhook: Webhook, kind: Post.Kind, due_at: datetime, *, is_update: bool = False, **subject: Model) -> None:
    """It takes the place of one that still waits with the same subject. Call it under the league's lock."""
    replaced = webhook.posts.filter(kind=kind, **subject)
    is_unheard_of = replaced.filter(is_update=False, messages_sent=0).exists()
    replaced.delete()
    if kind not in TIMED_KINDS:
        # Nothing is overtaken: a result must not come before its teams.
        webhook.posts.exclude(kind__in=TIMED_KINDS).filter(due_at__gt=due_at).update(due_at=due_at)
    webhook.posts.create(kind=kind, due_at=due_at, is_update=is_update and not is_unheard_of, **subject)
    wake_sender(webhook.pk)
