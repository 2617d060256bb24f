"""Times the reads and writes of one site, and prints two sites side by side."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from django.test import override_settings

from benchmarks.calls import Call
from benchmarks.figures import verdict
from benchmarks.scratch import Options
from benchmarks.site.reads import every_read
from benchmarks.site.scene import Scene
from benchmarks.site.timing import Timing, timing_of
from benchmarks.site.writes import Writes
from squads.engine.lineups.lobby import TEAM_SIZE
from squads.results.recording import record_game

GOAL_MS = 50
REPEATS, FEW_REPEATS = 20, 3
WHOLE_LEAGUE = re.compile(r"download-league|api:export-league|export-results")
HEADINGS = f"{'':40}{'demo':>18}{'large':>18}\n{'':40}" + 2 * f"{'p50':>7}{'p95':>7}{'SQL':>4}"


@dataclass
class Figures:
    reads: dict[str, Timing] = field(default_factory=dict)
    downloads: dict[str, Timing] = field(default_factory=dict)
    after_result: dict[str, Timing] = field(default_factory=dict)
    writes: dict[str, Timing] = field(default_factory=dict)
    write_goals: dict[str, float | None] = field(default_factory=dict)
    baseline: Timing = field(default_factory=Timing)


def measure(scenes: Sequence[Scene], options: Options) -> Figures:
    figures, is_wanted = Figures(), partial(re.search, options.only)
    with override_settings(ROOT_URLCONF="benchmarks.site.bare"):
        figures.baseline = timing_of(partial(scenes[0].visitor.get, "/"), REPEATS)
    reads = [read for read in every_read(scenes) if is_wanted(read[0])]
    for name, _, call in reads:
        table, repeats = (figures.downloads, 1) if WHOLE_LEAGUE.search(name) else (figures.reads, REPEATS)
        table[name] = timing_of(lambda call=call: call, repeats)
    for name, scene, call in reads:
        if name in figures.reads and scene.league.slug in call.path:
            figures.after_result[name] = timing_of(partial(after_result, scene, call), FEW_REPEATS)
    for scene in scenes:
        for name, (prepare, goal) in Writes(Random(options.seed), scene).with_goals().items():
            if is_wanted(name):
                figures.writes[name], figures.write_goals[name] = timing_of(prepare, REPEATS), goal
    return figures


def after_result(scene: Scene, call: Call) -> Call:
    record_game(scene.owner, [scene.players[:TEAM_SIZE], scene.players[-TEAM_SIZE:]], winner=0)
    return call


def print_tables(demo: Figures, large: Figures) -> None:
    def judge_read(name: str) -> str:
        ours = demo.reads[name], large.reads[name]
        is_quick, is_flat = all(each.p95 < GOAL_MS for each in ours), ours[1].queries <= ours[0].queries
        return verdict(name, is_quick and is_flat) + ("" if is_flat else ": more queries")

    def judge_write(name: str) -> str:
        goal, slowest = large.write_goals[name], max(demo.writes[name].p95, large.writes[name].p95)
        return f"goal {goal}: {verdict(name, slowest < goal)}" if goal else ""

    print(f"\nMilliseconds of server time, worst first.\n{HEADINGS}")
    print(f"{'Baseline: a bare view, logged in':40}{demo.baseline}{large.baseline}")
    title = f"Reads, {REPEATS} of each. Goal: p95 under {GOAL_MS} ms, and no more queries on the large site"
    print_table(title, demo.reads, large.reads, judge_read)
    print_table(f"Writes, {REPEATS} of each, with the page that follows", demo.writes, large.writes, judge_write)
    print_table(f"The first read after a new result, {FEW_REPEATS} of each", demo.after_result, large.after_result)
    print_table("Downloads of a whole league, once", demo.downloads, large.downloads)


def print_table(
    title: str, demo: dict[str, Timing], large: dict[str, Timing], judge: Callable[[str], str] = lambda name: ""
) -> None:
    print(f"\n{title}")
    for name in sorted(large, key=lambda name: -large[name].p95):
        print(f"{name:40}{demo[name]}{large[name]}  {judge(name)}".rstrip())
