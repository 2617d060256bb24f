"""How fast a sync reads matches when Riot is not the limit, and what they cost."""

import json
import time
from collections.abc import Callable

import requests
from django.db import connection
from django.test import override_settings

from benchmarks.figures import report
from benchmarks.scratch import Options
from riot_sync.accounts import link_account
from riot_sync.jobs.slices import run_slice
from riot_sync.models import Match
from riot_sync.syncs import start_sync
from rosters.models import League
from rosters.players.services.players import add_player
from tests.processes import Replay
from tests.shared_data import SHARED, shared_file

GOAL_MATCHES_A_SECOND, GOAL_BYTES, GOAL_CALLS = 200, 5000, 2


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of this process's CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - cpu


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        return cursor.fetchone()[0]


def download_only(replay: Replay, codes: list[str]) -> None:
    """The baseline: fetch and decode each match, and keep nothing."""
    with requests.Session() as session:
        for code in codes:
            route = "sea" if code.startswith("SG2") else "europe"
            url = f"{replay.url.format(route=route)}/lol/match/v5/matches/{code}"
            session.get(url, headers={"X-Riot-Token": replay.KEY}).json()


def league_of_recorded_accounts() -> League:
    league = League.objects.create(name="Recorded", slug="recorded")
    for account in json.loads(shared_file("data/riot/accounts.json").read_text("utf-8")):
        link_account(add_player(league, account["riot_id"]), account["riot_id"])
    return league


def measure(replay: Replay, league: League) -> None:
    def sync() -> None:
        start_sync(league)
        while league.syncs.open().exists():
            run_slice()

    empty = database_bytes()
    clock, cpu = timed(sync)
    codes = list(Match.objects.filter(played_at__isnull=False).values_list("code", flat=True))
    count = len(codes)
    pace = f"{count / clock:.0f} matches a second ({count / cpu:.0f} by CPU time)"
    report(f"First sync of {count} matches", pace, str(GOAL_MATCHES_A_SECOND), count / clock >= GOAL_MATCHES_A_SECOND)
    clock, cpu = timed(lambda: download_only(replay, codes))
    print(f"  Baseline, download and json.loads alone: {count / clock:.0f} a second ({count / cpu:.0f} by CPU time)")

    size = (database_bytes() - empty) / count
    report("Archive, with indexes and profiles", f"{size:.0f} bytes a match", f"under {GOAL_BYTES}", size < GOAL_BYTES)

    before = sum(replay.stats().values())
    sync()
    calls = (sum(replay.stats().values()) - before) / league.account_links.count()
    report("A night with no new matches", f"{calls:.2f} calls an account", str(GOAL_CALLS), calls <= GOAL_CALLS)


def main(options: Options) -> None:
    if not SHARED.is_dir():
        print("Skipped: ../shared is not beside this checkout.")
        return
    with Replay() as replay, override_settings(RIOT_API_URL=replay.url, RIOT_API_KEY=replay.KEY):
        measure(replay, league_of_recorded_accounts())
