from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from squads.nights.overview import nights_of
from squads.nights.services.nights import finish, set_format, start_night
from squads.play.last_time import last_here, last_night
from squads.signup.schedule import live_or_next, programme_of
from squads.signup.services.plans import call_off, change_night, plan_night
from squads.signup.services.starting import start
from squads.tasks import open_next_nights
from tests.squads.signup.helpers import say_in

OSLO = ZoneInfo("Europe/Oslo")
WEEK = timedelta(weeks=1)


def upcoming(night):
    night.plan.refresh_from_db()
    return programme_of(night.plan).upcoming


def test_a_weekly_night_keeps_its_local_time_over_a_clock_change(host):
    night = plan_night(host, datetime(2026, 10, 22, 19, tzinfo=OSLO), is_weekly=True, time_zone="Europe/Oslo")
    call_off(host, night)
    assert (night.starts_at.hour, upcoming(night).starts_at) == (17, datetime(2026, 10, 29, 18, tzinfo=UTC))


def test_a_time_that_the_clock_skips_is_back_the_week_after(host):
    night = plan_night(host, datetime(2027, 3, 21, 2, 30, tzinfo=OSLO), is_weekly=True, time_zone="Europe/Oslo")
    call_off(host, night)
    call_off(host, upcoming(night))
    assert upcoming(night).starts_at == datetime(2027, 4, 4, 2, 30, tzinfo=OSLO)


def test_beat_waits_for_the_evening_and_catches_up_without_doubling(night, time_machine):
    time_machine.move_to(night.starts_at + timedelta(hours=2))
    open_next_nights()
    assert upcoming(night) == night
    time_machine.move_to(night.starts_at + 3 * WEEK + timedelta(minutes=1))
    open_next_nights()
    open_next_nights()
    assert list(night.league.nights.values_list("state", "starts_at", "place", "capacity")) == [
        ("planned", night.starts_at + 4 * WEEK, "The park", 2),
        ("cancelled", night.starts_at, "The park", 2),
    ]


def test_an_evening_that_nobody_finished_does_not_block_the_next(night, host, players, time_machine):
    say_in(night, *players)
    start(host, night, team_size=1)
    time_machine.move_to(night.starts_at)
    open_next_nights()
    assert (live_or_next(night.league), upcoming(night)) == (night, None)
    time_machine.move_to(night.starts_at + timedelta(days=1))
    open_next_nights()
    following = live_or_next(night.league)
    assert (following.starts_at, following.team_size) == (night.starts_at + WEEK, 1)


def test_a_planned_night_that_is_left_open_is_finished_once(night, host, players, time_machine):
    say_in(night, *players)
    time_machine.move_to(night.starts_at)
    start(host, night, team_size=1)
    unplanned = start_night(host, players)
    time_machine.move_to(night.starts_at + timedelta(hours=11))
    night.refresh_from_db()
    set_format(host, night, fresh=False)
    finished = night.league.events.filter(kind="night.finished")
    for hours, count in ((13, 0), (24, 1), (48, 1)):
        time_machine.move_to(night.starts_at + timedelta(hours=hours))
        open_next_nights()
        assert finished.count() == count
    assert list(night.league.nights.filter(state="finished")) == [night]
    assert list(night.league.nights.filter(state="open")) == [unplanned]


def test_finishing_opens_the_next_at_once_if_it_repeats(night, host, players):
    single = plan_night(host, night.starts_at)
    for each in (night, single):
        say_in(each, *players)
        start(host, each)
        finish(host, each)
    assert (upcoming(night).starts_at, upcoming(single)) == (night.starts_at + WEEK, None)


@pytest.mark.parametrize("from_now_on", [False, True])
def test_a_change_is_for_one_date_unless_it_is_for_good(night, host, from_now_on):
    usual, moved = night.starts_at, night.starts_at - timedelta(hours=25)
    change_night(host, night, starts_at=moved, place="The hall", from_now_on=from_now_on)
    call_off(host, night)
    following = upcoming(night)
    assert (following.starts_at - WEEK, following.place) == (
        (moved, "The hall") if from_now_on else (usual, "The park")
    )


def test_only_its_organiser_changes_a_night_and_not_into_the_past(night, host, regular):
    with pytest.raises(PermissionDenied):
        change_night(regular, night, capacity=3)
    with pytest.raises(ValidationError, match="still to come"):
        change_night(host, night, starts_at=timezone.now())


def test_nights_that_never_started_do_not_count_as_played(host, players):
    played = start_night(host, players)
    call_off(host, plan_night(host, timezone.now() + WEEK, is_weekly=True))
    ticked = last_here(host.league, None, last_night(host))
    assert (list(nights_of(host.league)), len(ticked)) == ([played], len(players))
