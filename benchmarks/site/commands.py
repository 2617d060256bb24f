"""Commands and restarts, as real processes and by the clock."""

import re
import sys
import time
from collections.abc import Sequence
from functools import partial
from random import Random

import pytest
from django.core.management import get_commands
from django.db import connection
from django.utils import timezone

from benchmarks.calls import fetch
from benchmarks.figures import milliseconds, report_time
from benchmarks.ingest import league_of_recorded_accounts
from benchmarks.scratch import Options
from benchmarks.serving import processes, seconds_to_start, send
from benchmarks.site.scene import Scene
from benchmarks.site.writes import rated_names
from config.models import Heartbeat
from squads.models import Webhook
from tests.processes import Replay, Site, wait_until
from tests.servers import Redis, program
from tests.shared_data import SHARED

START_GOAL_MS, DRAW_GOAL_MS = 3000, 500
OUR_APPS = ("config", "squads", "riot_sync", "rosters")
TIMED_ELSEWHERE = {"add_scoreboards", "import_league"}  # by the benchmarks `scoreboards` and `moving`
FIRST_PAGES = ("league", "standings", "new-night", "nights")

clocked = partial(milliseconds, clock=time.perf_counter)


def require_all_known() -> None:
    ours = {name for name, app in get_commands().items() if app in OUR_APPS}
    if unknown := ours - TIMED_ELSEWHERE - {name for names in MEASURES.values() for name in names.split()}:
        raise SystemExit(f"{__name__} does not time these commands: {', '.join(sorted(unknown))}")


def measure(title: str, scenes: Sequence[Scene], options: Options) -> None:
    wanted = [each for each, names in MEASURES.items() if re.search(options.only, f"commands {names}")]
    if not wanted:
        return
    print(f"\nCommands on the {title} site")
    Webhook.objects.all().delete()  # The server would spend its first moments on the outbox.
    with processes() as site:
        site.command = [sys.executable, "-c", "import django.core.management, numpy"]
        report_time("  Baseline: Python with Django and NumPy imported", clocked(site.run, repeats=5))
    for each in wanted:
        each(scenes[0], Random(options.seed))


def measure_restart(scene: Scene, dice: Random) -> None:
    with processes() as site:
        report_time("  serve, until /healthz answers", 1000 * seconds_to_start(site), START_GOAL_MS)
        for name in FIRST_PAGES:
            first, second = (clocked(partial(send, site, scene.visitor.get(scene.path(name)))) for _ in range(2))
            report_time(f"    then the first request for {name}", first, baseline=f"{second:.1f} ms for the second")
    with processes() as site:
        site.env.update(EVENSIDES_DATA_DIR=str(site.log.with_name("new")), DATABASE_URL="")
        report_time("  serve, on a new data folder (SQLite)", 1000 * seconds_to_start(site), START_GOAL_MS)


def measure_background(scene: Scene, dice: Random) -> None:
    try:
        program("redis-server")
    except pytest.skip.Exception as reason:
        print(f"  worker and beat: skipped, as {reason}.")
        return
    with Redis() as redis:
        for command in Heartbeat.Process.values:
            with processes(REDIS_URL=redis.url) as site:
                report_time(f"  {command}, until its heartbeat", clocked(partial(start_beating, site, command)))


def start_beating(site: Site, command: str) -> None:
    heartbeats = Heartbeat.objects.filter(process=command, seen_at__gte=timezone.now())
    process = site.spawn(command)
    wait_until(lambda: heartbeats.exists() or process.poll() is not None, pause=0.02)
    if process.poll() is not None:
        raise SystemExit(f"{command} stopped: {site.log.read_text()}")


def measure_sync(scene: Scene, dice: Random) -> None:
    """In a league of its own, since the replay knows only the recorded accounts."""
    if not SHARED.is_dir():
        print("  sync: skipped, as ../shared is not beside this checkout.")
        return
    league = league_of_recorded_accounts()
    with Replay() as replay, processes(RIOT_API_URL=replay.url, RIOT_API_KEY=replay.KEY) as site:
        for occasion in ("the first time", "on a quiet night"):
            taken = clocked(partial(site.run, "sync", league.slug))
            work = f"{league.account_links.count()} accounts, {league.syncs.first().matches_read:,} matches"
            report_time(f"  sync, {occasion} ({work})", taken)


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


MEASURES = {
    measure_restart: "serve",
    measure_background: "worker beat",
    measure_sync: "sync",
    measure_commands: "draw backtest create_token reset_password createsuperuser backup restore",
}
