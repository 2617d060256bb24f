"""Dates as ISO or a spreadsheet writes them. One with no time zone stays naive, for the caller to place."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product

from rosters.files.problems import RowError, quoted

YEARS = range(1900, 3000)
YEAR_LAST = re.compile(r"(\d{1,2})[/-](\d{1,2})[/-](?:\d{4}|\d\d\b)")
# A spreadsheet counts days, and the count shows in a CSV if the cell has lost its format. These are 1954 to 2118.
SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d{1,20})?")
DAY_ZERO = datetime.fromisoformat("1899-12-30")
PLAIN_FORMATS = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%d.%m.%y",
    "%d-%b-%y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%b %d %Y",
    "%B %d %Y",
)
DAY_FIRST_FORMATS = ("%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y")
MONTH_FIRST_FORMATS = ("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y")
TIME_FORMATS = (" %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
MONTHS = 12


def puts_day_first(texts: Iterable[str]) -> bool | None:
    """Whether 01/02/2024 is in February, going by a file's other dates. None if they do not settle it."""
    pairs = [(int(match[1]), int(match[2])) for match in map(YEAR_LAST.match, texts) if match]
    orders = {first > MONTHS for first, second in pairs if max(first, second) > MONTHS}
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, day_first: bool | None) -> datetime:
    if SERIAL.fullmatch(text):
        return DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * timedelta(days=1).total_seconds()))
    formats: tuple[str, ...] = PLAIN_FORMATS
    if match := YEAR_LAST.match(text):
        if day_first is None and int(match[1]) != int(match[2]):
            raise RowError(f"The file does not show which is the day in {quoted(text)}. Write dates like 2024-03-31.")
        formats = DAY_FIRST_FORMATS if day_first else MONTH_FIRST_FORMATS
    moment = _parse(text, formats)
    if moment is None or moment.year not in YEARS:
        raise RowError(f"{quoted(text)} is not a date. Write it like 2024-03-31 or 2024-03-31 20:00.")
    return moment


def _parse(text: str, formats: Iterable[str]) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for day, time in product(formats, TIME_FORMATS if ":" in text else [""]):
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", ""), day + time)  # noqa: DTZ007
    return None
