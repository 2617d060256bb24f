from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ValidationError

from squads.discord.app.nights.times import read_start

TUESDAY = datetime(2026, 3, 24, 18, tzinfo=ZoneInfo("Europe/Oslo"))


@pytest.mark.parametrize(
    ("day", "time", "start"),
    [
        ("Tonight", "8pm", "2026-03-24T20:00+01:00"),
        ("tomorrow", "7:30", "2026-03-25T19:30+01:00"),
        ("tue", "19.15", "2026-03-24T19:15+01:00"),
        ("Tuesday", "5 PM", "2026-03-31T17:00+02:00"),
        ("thurs", "20h", "2026-03-26T20:00+01:00"),
        ("sunday", "09:30", "2026-03-29T09:30+02:00"),
        ("3rd April", "1930", "2026-04-03T19:30+02:00"),
        ("Jan 2", "12am", "2027-01-02T00:00+01:00"),
        ("25/4", "10 a.m.", "2026-04-25T10:00+02:00"),
        ("2026-04-05", "12", "2026-04-05T12:00+02:00"),
    ],
)
def test_what_people_type(day, time, start):
    assert read_start(day, time, TUESDAY).isoformat(timespec="minutes") == start


@pytest.mark.parametrize(
    ("day", "time", "cause"),
    [
        *((day, "8pm", "Give the day") for day in ["3/4", "April", "8", "soon", "31 June", "9" * 30, "next friday"]),
        *(("friday", time, "Give the time") for time in ["25:00", "13pm", "8:75", "late", "8pm CET"]),
        ("sunday", "10:30", "10am or 10pm"),
    ],
)
def test_nothing_is_guessed(day, time, cause):
    with pytest.raises(ValidationError, match=cause):
        read_start(day, time, TUESDAY)
