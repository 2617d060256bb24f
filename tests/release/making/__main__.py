"""Makes one release's fixtures. It runs on that release's code: see ../README.md."""

import gzip
import json
import os
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

START = datetime(2026, 5, 4, 17, tzinfo=UTC)
SECRET = "invented for the release tests, and of no use to any real site"


def make(folder, data, clock):
    from tests.release.making.gaps import unexcused_gaps
    from tests.release.making.looking import get, look
    from tests.release.making.outside import Outside
    from tests.release.making.story import Story

    call_command("migrate", verbosity=0)
    with Outside() as outside:
        story = Story(clock, outside)
        story.tell()
    assert not unexcused_gaps(), f"The story has none of {unexcused_gaps()}"

    look(story.keys)  # a first look leaves marks, such as a token's last use
    call_command("backup", folder / "site.backup", verbosity=0)
    with closing(sqlite3.connect(data / "evensides.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(data / "copy")])
    (folder / "evensides.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))
    for slug in ("rift", "club"):
        export = get(f"/api/v1/leagues/{slug}/export/", Authorization=f"Bearer {story.tokens['olive']}")
        (folder / f"{slug}.zip").write_bytes(export.getvalue())
    seen = {"at": timezone.now().isoformat(), "secret": SECRET, "keys": story.keys, **look(story.keys)}
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen, indent=1, ensure_ascii=False).encode()))


def main():
    folder = Path(__file__).resolve().parents[1] / "fixtures" / version("evensides")
    if folder.exists():
        sys.exit(f"{folder} is already there, and what a release stored never changes.")
    with TemporaryDirectory() as data, time_machine.travel(START, tick=False) as clock:
        Path(data, "secret").write_text(SECRET)
        for name in [name for name in os.environ if name.startswith("EVENSIDES_")]:
            del os.environ[name]
        os.environ.update(
            dict.fromkeys(["RIOT_API_URL", "DATA_DRAGON_URL", "DISCORD_URL"], "http://127.0.0.1:1"),
            **dict.fromkeys(["DATABASE_URL", "REDIS_URL", "RIOT_API_KEY"], ""),
            DJANGO_SETTINGS_MODULE="config.settings",
            EVENSIDES_DATA_DIR=data,
        )
        django.setup()
        settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, (10**6, 60))  # a stopped clock never renews them
        folder.mkdir(parents=True)
        make(folder, Path(data), clock)


main()
