"""Commands and restarts, as real processes and by the clock."""

import re
import sys
import time
from collections.abc import Sequence
from functools import partial
from random import Random

from django.db import connection

from benchmarks.calls import fetch
from benchmarks.figures import milliseconds, report_time
from benchmarks.scratch import Options
from benchmarks.serving import processes, seconds_to_start, send
from benchmarks.site.scene import Scene
from benchmarks.site.writes import rated_names
from squads.models import Webhook

START_GOAL_MS, DRAW_GOAL_MS = 3000, 500
FIRST_PAGES = ("league", "standings", "picker", "nights")

clocked = partial(milliseconds, clock=time.perf_counter)


def measure(title: str, scenes: Sequence[Scene], options: Options) -> None:
    if not re.search(options.only, "commands"):
        return
    print(f"\nCommands on the {title} site")
    Webhook.objects.all().delete()  # The server would spend its first moments on the outbox.
    with processes() as site:
        site.command = [sys.executable, "-c", "import django.core.management, numpy"]
        report_time("  Baseline: Python with Django and NumPy imported", clocked(site.run, repeats=5))
    measure_restart(scenes[0])
    measure_commands(scenes[0], Random(options.seed))


def measure_restart(scene: Scene) -> None:
    with processes() as site:
        report_time("  serve, until /healthz answers", 1000 * seconds_to_start(site), START_GOAL_MS)
        for name in FIRST_PAGES:
            first, second = (clocked(partial(send, site, scene.visitor.get(scene.path(name)))) for _ in range(2))
            report_time(f"    then the first request for {name}", first, baseline=f"{second:.1f} ms for the second")
    with processes() as site:
        site.env.update(EVENSIDES_DATA_DIR=str(site.log.with_name("new")), DATABASE_URL="")
        report_time("  serve, on a new data folder (SQLite)", 1000 * seconds_to_start(site), START_GOAL_MS)


def measure_commands(scene: Scene, dice: Random) -> None:
    with processes(DJANGO_SUPERUSER_PASSWORD=str(dice.random())) as site:
        names, results, backup = (site.log.with_name(name) for name in ("names.txt", "results.csv", "backup"))
        names.write_text(rated_names(dice))
        results.write_bytes(fetch(scene.visitor.get(scene.path("export-results"))).body)
        draw = partial(site.run, "draw", names, "--teams", "4")
        report_time("  draw, 20 names", clocked(draw, repeats=5), DRAW_GOAL_MS)
        for command, *arguments in (
            ("backtest", results),
            ("create_token", scene.owner.user.username),
            ("reset_password", scene.owner.user.username),
            ("createsuperuser", "--noinput", "--username", "another-admin"),
            ("backup", backup),
            ("restore", backup, "--replace"),
        ):
            connection.close()
            report_time(f"  {command}", clocked(partial(site.run, command, *arguments)))
