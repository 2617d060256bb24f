"""Time zones by every name that they have had. Browsers still report old ones, such as Asia/Calcutta."""

from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones


@cache
def zone_names() -> dict[str, str]:
    """Each name, with the one to use for it. Django's settings and PostgreSQL read the system's list of zones,
    from which newer systems leave the old names out."""
    listed = {row[2] for row in rows("zone.tab") if row[0] != "#" and len(row) > 2} | {"UTC"}
    renamed = {row[2]: row[1] for row in rows("tzdata.zi") if row[0] == "L" and row[2] not in listed}
    return {name: renamed.get(name, name) for name in available_timezones()}


def rows(name: str) -> list[list[str]]:
    return [line.split() for line in files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines() if line]
