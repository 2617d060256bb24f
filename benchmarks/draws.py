"""Rated and random draws beside the method of browser team generators."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.figures import report
from benchmarks.scratch import Options
from squads.engine.draws import Apart, Draw, DrawRequest, Entrant, Pin, Rule, Spread, Together, draw, plan_sizes

BASELINE = Path(__file__).with_name("swap_baseline.mjs")
TOLERANCE = 1e-6  # the baseline sums floats

Scale = Callable[[Random], float | None]

SCALES: dict[str, Scale] = {
    "1 to 10": lambda random: random.randint(1, 10),
    "decimals": lambda random: random.randint(100, 1000) / 100,
    "1000 to 2500": lambda random: random.randint(1000, 2500),
    "1000 to 9999": lambda random: random.randint(1000, 9999),
    "bell curve": lambda random: max(1000, round(random.gauss(1700, 250))),
}
FOUR_DIGITS = ("1000 to 2500", "1000 to 9999", "bell curve")
LONG_TAILS: dict[str, Scale] = {
    "log-normal": lambda random: min(9999, max(1000, round(random.lognormvariate(7.5, 0.35)))),
    "a few very strong": lambda random: min(9999, 1000 + round(random.lognormvariate(6.2, 0.8))),
    "a few very weak": lambda random: max(1000, 3000 - round(random.lognormvariate(5.8, 0.6))),
}
UNTIDY: dict[str, Scale] = {
    "1 to 10 in halves": lambda random: random.randint(2, 20) / 2,
    "1 to 10, some unrated": lambda random: None if random.random() < 0.15 else random.randint(1, 10),
}

# (people, teams)
SMALL = [(people, teams) for people in (11, 18, 23, 24) for teams in range(2, people + 1)] + [(33, 2), (39, 2), (40, 2)]
EVERYDAY = [(people, teams) for people in (10, 17, 24, 30, 35, 40) for teams in range(2, people + 1)]
SMALL_OR_UNEVEN_TEAMS = [(30, 10), (41, 11), (50, 20), (60, 30), (66, 22), (80, 20), (101, 20), (150, 43), (203, 7)]
EQUAL_TEAMS = [(40, 8), (60, 6), (100, 20), (200, 2), (200, 10), (200, 40), (400, 50)]
THREES = [(66, 22), (75, 25), (90, 30)]  # just too many for the exact search
ROOMY = [(200, 10), (200, 25), (200, 40)]
THOUSAND = (1000, 200)  # the baseline takes seconds here, so it is drawn once a scale
HUGE = [(5000, teams) for teams in (2, 3, 333, 1000, 1250, 1700, 2500, 3000)]
RULED = [(24, 4), (40, 2), (61, 12), (200, 40), (1000, 333), (5000, 1000)]


@dataclass(frozen=True)
class Trial:
    label: str
    request: DrawRequest
    result: Draw
    milliseconds: float


def clusters(random: Random) -> Scale:
    """Two to five clusters of near-equal four-digit ratings."""
    starts = [random.randint(1000, random.choice([3000, 9000])) for _ in range(random.randint(2, 5))]
    width = random.choice([3, 10, 30, 100])
    return lambda random: random.choice(starts) + random.randint(0, width)


def invented(random: Random, scale: str, people: int, teams: int) -> DrawRequest:
    rating = clusters(random) if scale == "clusters" else (SCALES | LONG_TAILS | UNTIDY)[scale]
    entrants = [Entrant(f"Person {number}", rating(random)) for number in range(people)]
    return DrawRequest(entrants, plan_sizes(people, teams), seed=random.getrandbits(32))


def with_rules(random: Random, request: DrawRequest, count: int) -> DrawRequest:
    """Rules of every kind, chosen blindly, so that in small groups some conflict."""
    people, teams = range(len(request.entrants)), len(request.sizes.teams)
    tags = ("keeper", "senior")
    entrants = [replace(one, tags=frozenset(tag for tag in tags if random.random() < 0.2)) for one in request.entrants]
    rules: list[Rule] = [Spread(tag) for tag in tags]
    while len(rules) < count:
        pair = tuple(random.sample(people, 2))
        rules.append(random.choice([Together(pair), Apart(pair), Apart(pair), Pin(pair[0], random.randrange(teams))]))
    return replace(request, entrants=entrants, rules=rules)


def timed(label: str, request: DrawRequest) -> Trial:
    began = time.process_time()
    result = draw(request)
    return Trial(label, request, result, (time.process_time() - began) * 1000)


def trials(
    random: Random,
    scales: Iterable[str],
    shapes: Sequence[tuple[int, int]],
    change: Callable[[DrawRequest], DrawRequest] = lambda request: request,
) -> list[Trial]:
    return [
        timed(f"{people} in {teams}, {scale}", change(invented(random, scale, people, teams)))
        for scale in scales
        for people, teams in shapes
    ]


def baseline_for(done: Sequence[Trial]) -> list[dict[str, float]]:
    cases = [
        {"ratings": [entrant.rating for entrant in trial.request.entrants], "teams": len(trial.result.teams)}
        for trial in done
    ]
    before = os.times()
    reply = subprocess.run(["node", BASELINE], input=json.dumps(cases), capture_output=True, text=True, check=True)
    after = os.times()
    # The baseline reports wall time and ours is CPU time, so take off the share that a busy machine made it wait.
    running = min(1, (after.children_user - before.children_user) / (after.elapsed - before.elapsed))
    return [{**result, "ms": result["ms"] * running} for result in json.loads(reply.stdout)]


def report_times(name: str, done: Sequence[Trial], limit: float) -> None:
    slowest = max(done, key=lambda trial: trial.milliseconds)
    within = sum(trial.milliseconds < limit for trial in done)
    figure = (
        f"{within} of {len(done)} in time, mean {mean(trial.milliseconds for trial in done):.1f} ms, "
        f"slowest {slowest.milliseconds:.1f} ms ({slowest.label})"
    )
    report(name, figure, f"under {limit} ms", within == len(done))


def report_proofs(name: str, done: Sequence[Trial]) -> None:
    proven = sum(trial.result.optimal for trial in done)
    report(name, f"{proven} of {len(done)} proven best", "all", proven == len(done))
    report_times("  their time", done, 250)


def measure_alone(random: Random) -> None:
    report_proofs("Up to 24 people, or 40 in two teams", trials(random, SCALES, SMALL))
    report_times("Up to 40 people rated 1 to 10", trials(random, ["1 to 10"] * 3, EVERYDAY), 5)
    report_times("5,000 rated people", trials(random, ["1 to 10", "1000 to 9999"], HUGE), 1000)
    shuffled = trials(random, ["1 to 10"], HUGE, lambda request: replace(request, balanced=False))
    report_times("5,000 people at random", shuffled, 1000)
    ruled = trials(random, ["1 to 10", "bell curve"], RULED, lambda request: with_rules(random, request, 50))
    report_times("Rated draws with 50 rules", ruled, 1000)


def measure_beside_baseline(random: Random) -> None:
    others = trials(random, SCALES, SMALL_OR_UNEVEN_TEAMS)
    equal = trials(random, FOUR_DIGITS * 4, EQUAL_TEAMS) + trials(random, FOUR_DIGITS, [THOUSAND])
    report_beside_baseline("Gap larger than the baseline's", others, equal)


def measure_hard_ratings(random: Random) -> None:
    report_proofs("Small draws with clustered ratings", trials(random, ["clusters"] * 10, SMALL))
    for scale in UNTIDY:
        report_times(f"Up to 40 people rated {scale}", trials(random, [scale] * 3, EVERYDAY), 5)


def measure_hard_ratings_beside_baseline(random: Random) -> None:
    report_beside_baseline("Gap larger in threes", trials(random, FOUR_DIGITS * 4, THREES), [])
    report_beside_baseline("Gap larger with long tails", [], trials(random, [*LONG_TAILS] * 16, ROOMY))


def report_beside_baseline(name: str, others: list[Trial], equal: list[Trial]) -> None:
    """Those in `equal` teams of five or more have goals of their own."""
    pairs = list(zip(others + equal, baseline_for(others + equal), strict=True))
    worse = [trial.label for trial, theirs in pairs if trial.result.gap > theirs["gap"] + TOLERANCE]
    report(name, f"{len(worse)} of {len(pairs)} {worse or ''}".strip(), "never", not worse)
    for label in dict.fromkeys(trial.label for trial in equal):
        compare(label, [pair for pair in pairs if pair[0].label == label])


def compare(label: str, pairs: Sequence[tuple[Trial, dict[str, float]]]) -> None:
    """A draw that is proven best cannot be bettered, so only the others count towards the quarter."""
    unproven = [(trial.result.gap, theirs["gap"]) for trial, theirs in pairs if not trial.result.optimal]
    share = sum(ours for ours, _ in unproven) / sum(theirs for _, theirs in unproven) if unproven else 0
    figure = (
        f"gap {mean(trial.result.gap for trial, _ in pairs):.2f} against {mean(one['gap'] for _, one in pairs):.2f}, "
        f"{len(pairs) - len(unproven)} of {len(pairs)} proven"
    )
    report(label, figure + (f", the rest {share:.0%}" if unproven else ""), "proven, or 25%", share <= 0.25)
    if len(pairs[0][0].request.entrants) >= 200:
        ours, theirs = mean(trial.milliseconds for trial, _ in pairs), mean(one["ms"] for _, one in pairs)
        report(
            "  speed",
            f"{ours:.1f} ms, {theirs / ours:.0f}× as fast",
            "10×",
            theirs >= 10 * ours,
            baseline=f"{theirs:.0f} ms",
        )


def main(options: Options) -> None:
    random = Random(options.seed)
    trials(random, ["1 to 10"], [(23, 9), (200, 40)])  # a warm-up, as the baseline has
    measure_alone(random)
    measure_hard_ratings(Random(options.seed))
    if shutil.which("node"):
        measure_beside_baseline(random)
        measure_hard_ratings_beside_baseline(Random(options.seed))
    else:
        print("node is not installed, so the goals that compare with the baseline were not measured.")
