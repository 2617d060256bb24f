"""A real server on the large site, under many members at once and during a sync."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from django.urls import reverse

from benchmarks.calls import Visitor
from benchmarks.figures import percentile, report
from benchmarks.ingest import league_of_recorded_accounts
from benchmarks.load.generator import Outcome, Planned, play
from benchmarks.load.mix import LARGE_LEAGUES_SHARE, MEMBERS_ONLINE, MIX, Group, plan
from benchmarks.scratch import Options
from benchmarks.serving import cpu_seconds_of, cpu_seconds_of_backends, memory_of, processes, send
from benchmarks.site.building import large_site
from rosters.models import League, User
from tests.processes import Replay, Site
from tests.shared_data import SHARED

RATE, SECONDS, CORES = 200, 60, 2
CALM_RATE, CALM_SECONDS = 20, 15
HELD_MS, QUICK_MS, MEMORY_MB = 1000, 100, 200


def spread(outcomes: Sequence[Outcome]) -> str:
    times = [outcome.milliseconds for outcome in outcomes]
    return ", ".join(f"p{percent} {percentile(times, percent):,.0f}" for percent in (50, 95, 99)) + " ms"


def report_outcomes(name: str, outcomes: Sequence[Outcome], goal_ms: int, baseline: Sequence[Outcome]) -> None:
    """A queue that keeps growing is not holding the load, even if every reply comes in the end."""
    errors = Counter(f"{outcome.kind}: {outcome.status or 'no reply'}" for outcome in outcomes if outcome.is_error)
    figure = f"{len(outcomes):,} requests, {errors.total()} errors, {spread(outcomes)}"
    is_met = not errors and percentile((outcome.milliseconds for outcome in outcomes), 95) < goal_ms
    goal = f"no error and p95 under {goal_ms} ms"
    report(name, figure, goal, is_met, baseline=f"at {CALM_RATE} a second, {spread(baseline)}")
    for error, count in errors.most_common(3):
        print(f"    {count} times {error}")


class Traffic:
    def __init__(self, options: Options) -> None:
        self.dice = Random(options.seed)
        large = large_site(options)
        groups = [Group(self.dice, league) for league in League.objects.all()]
        self.large = [group for group in groups if group.league in large]
        self.small = [group for group in groups if group.league not in large]

    def plan(self, rate: int, seconds: int) -> list[Planned]:
        return list(plan(self.dice, self.large, self.small, rate, seconds))

    def warm_up(self, site: Site) -> list[Outcome]:
        """A calm spell, which is also the baseline."""
        return play(site.port, self.plan(CALM_RATE, CALM_SECONDS))


def report_processor_time(name: str, seconds: float) -> None:
    figure = f"{1000 * seconds / (RATE * SECONDS):.1f} ms a request, or {seconds / SECONDS:.2f} cores"
    report(f"  Processor time of {name}", figure)


def measure_load(traffic: Traffic, count: int) -> None:
    """The memory goal is for the default, which is one process."""
    with processes() as site:
        pid = site.serve("--processes", str(count)).pid
        calm, busy = traffic.warm_up(site), traffic.plan(RATE, SECONDS)
        server, backends, generator = cpu_seconds_of(pid), cpu_seconds_of_backends(), time.process_time()
        report_outcomes(f"  {RATE} a second for {SECONDS} s", play(site.port, busy), HELD_MS, calm)
        report_processor_time("the server", cpu_seconds_of(pid) - server)
        if used := [seconds - backends.get(each, 0) for each, seconds in cpu_seconds_of_backends().items()]:
            report_processor_time("PostgreSQL's backends", sum(used))
        report_processor_time("the generator", time.process_time() - generator)
        for kind, size in memory_of(pid)._asdict().items():
            goal = (f"under {MEMORY_MB} MB", size < MEMORY_MB) if count == 1 else ()
            report(f"  {kind.upper()} afterwards, summed over the processes", f"{size:.0f} MB", *goal)


def measure_sync(traffic: Traffic) -> None:
    if not SHARED.is_dir():
        print("  Skipped: ../shared is not beside this checkout.")
        return
    with Replay() as replay, processes(RIOT_API_URL=replay.url, RIOT_API_KEY=replay.KEY) as site:
        site.serve()
        calm = traffic.warm_up(site)
        league = league_of_recorded_accounts()
        owner = league.memberships.create(user=User.objects.create_user("syncs"), level="owner")
        send(site, Visitor.logged_in(owner.user).send(reverse("api:syncs", args=[league.slug])))
        outcomes = play(site.port, traffic.plan(CALM_RATE, SECONDS), lambda: not league.syncs.open().exists())
        sync = league.syncs.first()
        name = f"  {CALM_RATE} a second during a first sync ({sync.state}, {sync.matches_read:,} matches)"
        report_outcomes(name, outcomes, QUICK_MS, calm)


def main(options: Options) -> None:
    traffic = Traffic(options)
    print(f"{MEMBERS_ONLINE} members of each league are online; {LARGE_LEAGUES_SHARE:.0%} of requests are for the two")
    print("large leagues. The mix:", ", ".join(f"{name} {share}%" for name, (share, _) in MIX.items()))
    for title, measure in {
        "serve": partial(measure_load, traffic, 1),
        "serve --processes 2": partial(measure_load, traffic, CORES),
        "serve, syncing as fast as the replay answers": partial(measure_sync, traffic),
    }.items():
        if re.search(options.only, title):
            print(title)
            measure()
