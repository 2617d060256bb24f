"""Which night is on, which is next, and which has just been."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from rosters.models import League
from squads.models import Night, NightPlan

# A night that nobody started or finished is over this long after its time.
EVENING = timedelta(hours=12)
TALKED_ABOUT_FOR = timedelta(days=2)
WEEK = timedelta(weeks=1)
NIGHTS_LOOKED_AT = 10


class Programme(NamedTuple):
    """What a plan's link shows."""

    live: Night | None
    upcoming: Night | None
    played: Night | None  # The last one that is over.
    called_off: list[Night]  # Those whose evening has not passed yet.


def is_recent() -> Q:
    """Teams may be made well before the night's time, so the later of the two times counts."""
    since = timezone.now() - EVENING
    return Q(starts_at__gt=since) | Q(started_at__gt=since)


def upcoming_nights(league: League) -> QuerySet[Night]:
    return league.nights.filter(is_recent(), state=Night.State.PLANNED).select_related("plan").order_by("starts_at")


def live_or_next(league: League) -> Night | None:
    live = league.nights.filter(is_recent(), state=Night.State.OPEN).order_by("-started_at").first()
    return live or upcoming_nights(league).first()


def just_played(league: League) -> Night | None:
    """The night that people are still talking about."""
    since = timezone.now() - TALKED_ABOUT_FOR
    return league.nights.filter(state=Night.State.FINISHED, started_at__gt=since).order_by("-started_at").first()


def programme_of(plan: NightPlan) -> Programme:
    nights = list(plan.nights.annotate(is_recent=is_recent())[:NIGHTS_LOOKED_AT])
    for night in nights:
        night.league = plan.league
    recent = [night for night in nights if night.is_recent]
    live = next((night for night in recent if night.is_open), None)
    played = (night for night in nights if night.started_at and night != live and not night.is_cancelled)
    return Programme(
        live=live,
        upcoming=next((night for night in recent if night.is_planned), None),
        played=next(played, None),
        called_off=[night for night in reversed(recent) if night.is_cancelled],
    )


def next_date(plan: NightPlan, after: datetime) -> date:
    """Weeks are counted in dates, so the local time holds over a clock change. Those that were missed are skipped."""
    day = plan.last_date + WEEK
    while plan.start_on(day) <= after:
        day += WEEK
    return day
