"""A league's planned nights, for calendar apps to subscribe to."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

import icalendar
from django.db import transaction
from django.utils import timezone

from rosters.common import access
from rosters.common.seen import require_seen
from rosters.models import League, Membership
from rosters.tokens import digest, link_token
from squads.models import CalendarFeed
from squads.models.nights import NightDetails
from squads.signup.schedule import WEEK, next_date

LOOKS_BACK, WEEKS_AHEAD = timedelta(days=90), 12
LASTS = timedelta(hours=2)


def feed_of(league: League) -> CalendarFeed | None:
    """A league gets one with its first planned night."""
    return CalendarFeed.objects.filter(league=league).first()


@transaction.atomic
def renew_feed(member: Membership, seen: str | None = None) -> CalendarFeed:
    """The old address stops working."""
    access.require_level(member, access.ADMIN)
    member.league.lock()
    if feed := feed_of(member.league):
        require_seen(seen, feed.token, "Someone has just replaced the calendar’s address. Share that one.")
    return CalendarFeed.objects.update_or_create(league=member.league, defaults={"token": link_token()})[0]


def calendar_file(league: League, site_url: str) -> bytes:
    """It has no names, and not the sign-up link, which is revoked separately."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Evensides//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", icalendar.vText(league.name))  # It escapes only the properties that it knows.
    for event in _events(league, site_url):
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _events(league: League, site_url: str) -> Iterator[icalendar.Event]:
    now = timezone.now()
    for night in league.nights.filter(starts_at__gt=now - LOOKS_BACK):
        event = _event(league, night, night.starts_at or night.when, site_url + night.get_absolute_url())
        event.add("status", "CANCELLED" if night.is_cancelled else "CONFIRMED")
        yield event
    for plan in league.plans.filter(is_weekly=True):
        first = next_date(plan, now)
        for day in (first + weeks * WEEK for weeks in range(WEEKS_AHEAD)):
            yield _event(league, plan, plan.start_on(day), site_url + league.get_absolute_url(), f"{plan.pk} {day}")


def _event(league: League, details: NightDetails, start: datetime, url: str, which: str = "") -> icalendar.Event:
    event = icalendar.Event()
    event.add("uid", digest(f"{url} {which}"))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start.astimezone(UTC))
    event.add("duration", LASTS)
    event.add("summary", league.name)
    event.add("url", url)
    for name, text in (("location", details.place), ("description", details.note)):
        if text:
            event.add(name, text)
    return event
