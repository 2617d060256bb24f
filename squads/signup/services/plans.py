"""Planning a night, changing it, calling it off, and opening the next one."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.forms import model_to_dict
from django.utils import timezone

from rosters.common.seen import require_seen
from rosters.models import Membership
from rosters.tokens import link_token
from squads.events.services import record_event
from squads.models import CalendarFeed, Event, Night, NightPlan
from squads.nights.services.nights import FORMAT_FIELDS, LOL_FORMAT_FIELDS, choose_format
from squads.results.strengths import sees_strengths
from squads.signup.schedule import EVENING, is_recent, next_date, upcoming_nights
from squads.signup.services.changing import locked_list, require_organiser, settle

DETAIL_FIELDS = ("place", "note", "capacity", "allows_guests")
FURTHEST_AHEAD = timedelta(days=3660)
MAX_UPCOMING = 50

known_zones = cache(available_timezones)


@transaction.atomic
def plan_night(
    member: Membership, starts_at: datetime, *, is_weekly: bool = False, time_zone: str = "", **choices: Any
) -> Night:
    """`choices` are its details and its format. `time_zone` is where it is played, by default the site's."""
    if time_zone and time_zone not in known_zones():
        raise ValidationError({"time_zone": "Name a time zone such as Europe/Oslo."})
    league = member.league
    league.lock()
    if upcoming_nights(league).count() >= MAX_UPCOMING:
        raise ValidationError(f"A league has {MAX_UPCOMING} planned nights at most.")
    night = Night(league=league, host_id=member.user_id, state=Night.State.PLANNED, started_at=None)
    _choose(member, night, {"starts_at": starts_at, **choices})
    plan = NightPlan(league=league, host_id=member.user_id, is_weekly=is_weekly)
    plan.time_zone = time_zone or settings.TIME_ZONE
    _take_as_usual(plan, night)
    plan.save()
    night.plan = plan
    night.save()
    CalendarFeed.objects.get_or_create(league=league)
    record_event(league, Event.Kind.NIGHT_PLANNED, night=night.pk)
    return night


@transaction.atomic
def change_night(
    member: Membership, night: Night, *, is_weekly: bool | None = None, from_now_on: bool = False, **changes: Any
) -> None:
    """It holds for this date alone, unless `from_now_on` makes the night's time and details the usual ones."""
    require_organiser(member, night)
    before, was_at = locked_list(night), night.starts_at
    _choose(member, night, changes)
    plan = plan_of(night)
    if from_now_on or not plan.is_weekly:
        _take_as_usual(plan, night)
    if is_weekly is not None:
        plan.is_weekly = is_weekly
    plan.save()
    settle(before, Event.Kind.NIGHT_CHANGED, **({"is_moved": True} if night.starts_at != was_at else {}))


@transaction.atomic
def call_off(member: Membership, night: Night, seen: str | None = None) -> None:
    """One date. A weekly night goes on with the next. `seen` is `night.time_stamp`."""
    require_organiser(member, night)
    before = locked_list(night)
    require_seen(seen, night.time_stamp, "This night has just been moved, so it was not called off.")
    night.state = Night.State.CANCELLED
    settle(before, Event.Kind.NIGHT_CANCELLED)
    open_next(plan_of(night))


@transaction.atomic
def renew_link(member: Membership, night: Night, seen: str | None = None) -> None:
    """The old link stops working, for all of the plan's nights."""
    require_organiser(member, night)
    member.league.lock()
    plan = plan_of(night)
    require_seen(seen, plan.token, "Someone has just replaced the link. Share that one, or replace it again.")
    plan.token = link_token()
    plan.save(update_fields=["token"])


def keep_plans_going() -> None:
    """Ends the planned nights that nobody ended, and opens each weekly plan's next one. Safe to run twice."""
    for night in Night.objects.filter(state=Night.State.PLANNED).exclude(is_recent()):
        _lapse(night, Night.State.CANCELLED, Event.Kind.NIGHT_CANCELLED)
    left_open = Night.objects.filter(state=Night.State.OPEN, changed_at__lt=timezone.now() - EVENING)
    for night in left_open.exclude(plan=None).exclude(is_recent()):
        _lapse(night, Night.State.FINISHED, Event.Kind.NIGHT_FINISHED)
    under_way = Night.objects.filter(is_recent(), plan=OuterRef("pk"), state__in=Night.UNFINISHED)
    for plan in NightPlan.objects.filter(~Exists(under_way), is_weekly=True):
        open_next(plan)


@transaction.atomic
def open_next(plan: NightPlan) -> Night | None:
    """A weekly plan's next night, unless it has one that is still to come or being played."""
    league = plan.league
    league.lock()
    plan.refresh_from_db()
    if not plan.is_weekly or plan.nights.filter(is_recent(), state__in=Night.UNFINISHED).exists():
        return None
    plan.last_date = next_date(plan, timezone.now())
    plan.save(update_fields=["last_date"])
    night = plan.nights.create(
        league=league,
        host_id=plan.host_id,
        state=Night.State.PLANNED,
        started_at=None,
        starts_at=plan.start_on(plan.last_date).astimezone(UTC),
        **model_to_dict(plan, DETAIL_FIELDS),
        **model_to_dict(plan.nights.latest("pk"), FORMAT_FIELDS),
    )
    record_event(league, Event.Kind.NIGHT_PLANNED, night=night.pk)
    return night


def last_format(member: Membership) -> dict[str, Any]:
    """How the league played last time, as far as this member may choose it."""
    last = member.league.nights.started().first()
    chosen = model_to_dict(last, LOL_FORMAT_FIELDS if member.league.is_lol else FORMAT_FIELDS) if last else {}
    if chosen.get("lobbies") == Night.Lobbies.GROUPED and not sees_strengths(member):
        del chosen["lobbies"]
    return chosen


def plan_of(night: Night) -> NightPlan:
    if night.plan is None:
        raise ValidationError("This night was not planned, so it has no sign-up.")
    return night.plan


@transaction.atomic
def _lapse(night: Night, state: Night.State, news: Event.Kind) -> None:
    night.league.lock()
    unchanged = Night.objects.filter(pk=night.pk, state=night.state, starts_at=night.starts_at)
    if unchanged.update(state=state, changed_at=timezone.now()):
        record_event(night.league, news, night=night.pk)


def _choose(member: Membership, night: Night, choices: dict[str, Any]) -> None:
    starts_at, now = choices.get("starts_at"), timezone.now()
    if starts_at and starts_at != night.starts_at and not now < starts_at < now + FURTHEST_AHEAD:
        raise ValidationError({"starts_at": "Choose a time that is still to come, within ten years."})
    for field in choices.keys() - set(FORMAT_FIELDS):
        setattr(night, field, choices[field])
    choose_format(member, night, {field: choices[field] for field in FORMAT_FIELDS if field in choices})


def _take_as_usual(plan: NightPlan, night: Night) -> None:
    local = night.when.astimezone(plan.zone)
    plan.last_date, plan.local_time = local.date(), local.time()
    for field in DETAIL_FIELDS:
        setattr(plan, field, getattr(night, field))
