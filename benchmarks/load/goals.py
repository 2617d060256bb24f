"""What is measured, and what it should come to."""

import math
import re
import time
from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus

from django.db import connection

from benchmarks.figures import percentile, report
from benchmarks.load.generator import Outcome, most_a_second, play
from benchmarks.load.mix import LARGE_LEAGUES_SHARE, MEMBERS_ONLINE, MIX, Traffic
from benchmarks.scratch import Options
from benchmarks.serving import cpu_seconds_of, cpu_seconds_of_backends, largest_memory_of, processes
from tests.processes import Site

RATES = {"sqlite": {1: 100, 2: 200}, "postgresql": {2: 100}}  # requests a second, by the number of processes
P95_MS, MEMORY_MB = 250, 250
OVERLOAD, ANSWER_MS, SHARE_OF_PEAK, RECOVERY_SECONDS = 4, 2000, 0.7, 3
STEADY_SECONDS, SHORT_SECONDS, CALM_RATE = 20, 5, 20
HEAVY_VISITORS = 4
WARM_UP_REQUESTS = 3000  # for each process, which then has met most pages of every league, as a running site has


def spread(outcomes: Sequence[Outcome]) -> str:
    times = [outcome.milliseconds for outcome in outcomes]
    return ", ".join(f"p{percent} {percentile(times, percent):,.0f}" for percent in (50, 95, 99)) + " ms"


def report_outcomes(name: str, outcomes: Sequence[Outcome], baseline: str = "") -> bool:
    errors = Counter(f"{outcome.kind}: {outcome.status or 'no reply'}" for outcome in outcomes if outcome.is_error)
    figure = f"{len(outcomes):,} requests, {errors.total()} errors, {spread(outcomes)}"
    is_met = not errors and percentile((outcome.milliseconds for outcome in outcomes), 95) <= P95_MS
    report(f"  {name}", figure, f"no error and p95 {P95_MS} ms", is_met, baseline=baseline)
    for error, count in errors.most_common(3):
        print(f"    {count} times {error}")
    return is_met


def measure_steady_load(site: Site, pid: int, traffic: Traffic, rate: int) -> bool:
    bare, busy = play(site.port, traffic.bare(rate, SHORT_SECONDS)), traffic.plan(rate, STEADY_SECONDS)
    server, backends, generator = cpu_seconds_of(pid), cpu_seconds_of_backends(), time.process_time()
    name = f"{rate} a second for {STEADY_SECONDS} s"
    is_met = report_outcomes(name, play(site.port, busy), f"a bare view, {spread(bare)}")
    used = {
        "server": cpu_seconds_of(pid) - server,
        "PostgreSQL": sum(seconds - backends.get(each, 0) for each, seconds in cpu_seconds_of_backends().items()),
        "generator": time.process_time() - generator,
    }
    shares = (f"{name} {1000 * seconds / len(busy):.1f} ms" for name, seconds in used.items() if seconds)
    report("  Processor time of a request", ", ".join(shares))
    return is_met


def measure_overload(site: Site, traffic: Traffic) -> None:
    peak = most_a_second(site.port, traffic.plan(1000, SHORT_SECONDS), SHORT_SECONDS)
    rate, seconds = round(OVERLOAD * peak), 2 * SHORT_SECONDS
    calm = traffic.plan(CALM_RATE, RECOVERY_SECONDS + SHORT_SECONDS, start=seconds)
    outcomes = play(site.port, traffic.plan(rate, seconds) + calm)

    flood = [outcome for outcome in outcomes if outcome.second < seconds]
    shed = sum(outcome.status == HTTPStatus.SERVICE_UNAVAILABLE and outcome.says_when_to_retry for outcome in flood)
    failed = sum(outcome.is_error for outcome in flood) - shed
    slowest = max(outcome.milliseconds for outcome in flood)
    report(
        f"  {rate} a second, {OVERLOAD} times the peak",
        f"{len(flood):,} requests, {shed:,} told to retry, {failed} other errors, the slowest {slowest:,.0f} ms",
        f"all answered within {ANSWER_MS:,} ms",
        not failed and slowest <= ANSWER_MS,
    )
    served = sum(not outcome.is_error and outcome.answered_at < seconds for outcome in flood) / seconds
    report(
        "  Served meanwhile",
        f"{served:.0f} a second, {served / peak:.0%} of the peak",
        f"{SHARE_OF_PEAK:.0%}",
        served >= SHARE_OF_PEAK * peak,
        baseline=f"{peak:.0f} a second",
    )
    afterwards = [outcome for outcome in outcomes if outcome.second >= seconds + RECOVERY_SECONDS]
    report_outcomes(f"{CALM_RATE} a second, from {RECOVERY_SECONDS} s afterwards", afterwards)


def measure_heavy_visitors(site: Site, traffic: Traffic) -> None:
    heavy = traffic.heavy_draws(HEAVY_VISITORS, SHORT_SECONDS)
    outcomes = play(site.port, sorted(traffic.plan(CALM_RATE, SHORT_SECONDS) + heavy, key=lambda each: each.second))
    members = [outcome for outcome in outcomes if outcome.kind in MIX]
    draws = Counter(outcome.status for outcome in outcomes if outcome.kind not in MIX)
    replies = ", ".join(f"{count} got {status}" for status, count in sorted(draws.items()))
    failed = sum(outcome.is_error for outcome in members)
    name = f"  Members, while {HEAVY_VISITORS} visitors a second send the largest draw ({replies})"
    report(name, f"{failed} errors, {spread(members)}")


def measure(options: Options) -> None:
    traffic = Traffic(options)
    print(f"{MEMBERS_ONLINE} members of each league are online; {LARGE_LEAGUES_SHARE:.0%} of requests are for the two")
    print("large leagues. The mix:", ", ".join(f"{name} {share}%" for name, (share, _) in MIX.items()))
    for count, rate in RATES[connection.vendor].items():
        if not re.search(options.only, title := f"serve --processes {count}"):
            continue
        print(title)
        with processes(DJANGO_SETTINGS_MODULE="benchmarks.load.settings") as site:
            pid = site.serve("--processes", str(count)).pid
            most_a_second(site.port, traffic.plan(WARM_UP_REQUESTS * count, 1), math.inf)
            for tenths in range(10, 0, -1):  # down from the goal, to a rate that it holds
                if measure_steady_load(site, pid, traffic, rate * tenths // 10):
                    break
            report("  The largest process so far", f"{largest_memory_of(pid):.0f} MB")
            measure_overload(site, traffic)
            measure_heavy_visitors(site, traffic)
            size = largest_memory_of(pid)
            report("  The largest process at its peak", f"{size:.0f} MB", f"{MEMORY_MB} MB", size <= MEMORY_MB)
