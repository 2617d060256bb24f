"""A day and a time as people type them. What could mean two things is refused."""

import re
from datetime import date, datetime, time, timedelta

from dateutil import parser
from django.core.exceptions import ValidationError

from squads.signup.schedule import WEEK

DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
DAY_SPELLINGS = {"tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu"}
TIME = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-5][0-9]))? ?(?:(?P<half>[ap])\.?m?\.?|h)?")
SURELY_EVENING, EITHER_HALF = range(1, 10), (10, 11)
NOT_A_DAY = "Give the day like “Friday”, “tomorrow” or “14 March”."
NOT_A_TIME = "Give the time like “8pm” or “19:30”."


def read_start(day: str, hour: str, now: datetime) -> datetime:
    """The next such moment, in the zone of `now`."""
    at, day = _read_time(hour.strip().lower()), day.strip().lower()
    today = datetime.combine(now.date(), at, now.tzinfo)
    if day in DAYS_AHEAD:
        return today + timedelta(days=DAYS_AHEAD[day])
    if (weekday := parser.parserinfo().weekday(DAY_SPELLINGS.get(day, day))) is not None:
        start = today + timedelta(days=(weekday - today.weekday()) % 7)
        return start if start > now else start + WEEK
    return datetime.combine(_read_date(day, now.date()), at, now.tzinfo)


def _read_time(text: str) -> time:
    found = TIME.fullmatch(text)
    if found is None or (hour := int(found["hour"])) > (12 if found["half"] else 23):
        raise ValidationError(NOT_A_TIME)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    elif hour in EITHER_HALF:
        raise ValidationError(f"Is that {hour}am or {hour}pm? Add one of them to the time.")
    elif hour in SURELY_EVENING and not text.startswith("0"):
        hour += 12
    return time(hour, int(found["minute"] or 0))


def _read_date(text: str, today: date) -> date:
    """A date without a year is this year's, unless that has passed."""
    for year in (today.year, today.year + 1):
        # A day or month that is not typed differs between the two readings, and so does the order of "3/4".
        one = _parsed(text, date(year, 1, 1), dayfirst=False)
        other = _parsed(text, date(year, 12, 31), dayfirst=not text[:4].isdigit())
        readings = set(filter(None, [one, other]))
        if len(readings) != 1:
            raise ValidationError(NOT_A_DAY)
        if (day := readings.pop()) >= today:
            break
    return day


def _parsed(text: str, default: date, *, dayfirst: bool) -> date | None:
    try:
        return parser.parse(text, default=datetime.combine(default, time()), dayfirst=dayfirst, ignoretz=True).date()
    except (ValueError, OverflowError):
        return None
