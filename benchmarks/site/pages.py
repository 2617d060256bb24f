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
from benchmarks.site import every_write
from benchmarks.site.reads import every_read
from benchmarks.site.scene import Scene
from benchmarks.site.timing import Timing, timing_of
from benchmarks.site.writes import Writes
from squads.engine.lineups.lobby import TEAM_SIZE
from squads.results.services.recording import record_game

GOAL_MS = 50
REPEATS, FEW_REPEATS = 20, 3
HEADINGS = f"{'':40}{'demo':>21}{'large':>21}\n{'':40}" + 2 * f"{'p50':>8}{'p95':>8}{'SQL':>5}"


@dataclass
class Figures:
    reads: dict[str, Timing] = field(default_factory=dict)
    after_result: dict[str, Timing] = field(default_factory=dict)
    writes: dict[str, Timing] = field(default_factory=dict)
    write_goals: dict[str, float | None] = field(default_factory=dict)
    every_write: dict[str, Timing] = field(default_factory=dict)
    baseline: Timing = field(default_factory=Timing)


def measure(scenes: Sequence[Scene], options: Options) -> Figures:
    figures, is_wanted = Figures(), partial(re.search, options.only)
    with override_settings(ROOT_URLCONF="benchmarks.site.bare"):
        figures.baseline = timing_of(partial(scenes[0].visitor.get, "/"), REPEATS)
    reads = [read for read in every_read(scenes) if is_wanted(read[0])]
    for name, _, call in reads:
        figures.reads[name] = timing_of(lambda call=call: call, REPEATS)
    for name, scene, call in reads:
        if scene.league.slug in call.path:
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
    print(f"\nMilliseconds of server time, worst first.\n{HEADINGS}")
    print(f"{'Baseline: a bare view, logged in':40}{demo.baseline}{large.baseline}")
    goal = f"Goal: p95 under {GOAL_MS} ms, and no more queries on the large site"
    print_table(f"Reads, {REPEATS} of each. {goal}", demo.reads, large.reads, judge_read)
    title = f"The first read after a new result, {FEW_REPEATS} of each. {goal}"
    print_table(title, demo.after_result, large.after_result, judge_read)
    title = f"The commonest writes, {REPEATS} of each, with the page that follows"
    print_table(title, demo.writes, large.writes, partial(judge_write, large.write_goals))
    title = f"Every write, up to {every_write.REPEATS} of each, with the page that follows. Undone, so never committed"
    print_table(title, demo.every_write, large.every_write, partial(judge_write, {}))


def judge_read(name: str, demo: Timing, large: Timing) -> str:
    return verdict(name, max(demo.p95, large.p95) < GOAL_MS and large.queries <= demo.queries)


def judge_write(goals: dict[str, float | None], name: str, demo: Timing, large: Timing) -> str:
    goal = goals.get(name)
    return f"goal {goal}: {verdict(name, max(demo.p95, large.p95) < goal)}" if goal else ""


def print_table(
    title: str, demo: dict[str, Timing], large: dict[str, Timing], judge: Callable[[str, Timing, Timing], str]
) -> None:
    print(f"\n{title}")
    for name in sorted(large, key=lambda name: -large[name].p95):
        growth = "(more queries)" if large[name].queries > demo[name].queries else ""
        remarks = filter(None, [judge(name, demo[name], large[name]), growth])
        print(f"{name:40}{demo[name]}{large[name]}", *remarks, sep="  ")
