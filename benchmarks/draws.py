"""Rated draws beside the method of browser team generators, and fresh draws beside an exhaustive choice."""

import gc
import json
import os
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean, pstdev

from benchmarks.figures import report
from benchmarks.scratch import Options
from squads.engine.draws import Draw, DrawRequest, Entrant, Teams, draw, plan_sizes

BASELINE = Path(__file__).with_name("swap_baseline.mjs")
TOLERANCE = 1e-6  # the baseline sums floats

Scale = Callable[[Random], float | None]

SCALES: dict[str, Scale] = {
    "1 to 10": lambda random: random.randint(1, 10),
    "one decimal": lambda random: random.randint(10, 100) / 10,
    "decimals": lambda random: random.randint(100, 1000) / 100,
    "1000 to 2500": lambda random: random.randint(1000, 2500),
    "1000 to 9999": lambda random: random.randint(1000, 9999),
    "bell curve": lambda random: max(1000, round(random.gauss(1700, 250))),
}
UNTIDY: dict[str, Scale] = {
    "1 to 10 in halves": lambda random: random.randint(2, 20) / 2,
    "1 to 10, some unrated": lambda random: None if random.random() < 0.15 else random.randint(1, 10),
}

# (people, teams)
SMALL = [(people, teams) for people in (11, 18, 23, 24) for teams in range(2, people + 1)] + [(33, 2), (39, 2), (40, 2)]
SMALL_OR_UNEVEN_TEAMS = [(30, 10), (41, 11), (50, 20), (60, 30), (66, 22), (80, 20), (101, 20), (150, 43), (203, 7)]
EQUAL_TEAMS = [(40, 8), (60, 6), (100, 20), (200, 2), (200, 10), (200, 40), (400, 50)]
THREES = [(66, 22), (75, 25), (90, 30)]  # just too many for the exact search
THOUSAND = (1000, 200)  # the baseline takes seconds here, so it is drawn once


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
    rating = clusters(random) if scale == "clusters" else (SCALES | UNTIDY)[scale]
    entrants = [Entrant(f"Person {number}", rating(random)) for number in range(people)]
    return DrawRequest(entrants, plan_sizes(people, teams), seed=random.getrandbits(32))


def timed(label: str, request: DrawRequest) -> Trial:
    began = time.process_time()
    result = draw(request)
    return Trial(label, request, result, (time.process_time() - began) * 1000)


def trials(random: Random, scales: Iterable[str], shapes: Sequence[tuple[int, int]]) -> list[Trial]:
    return [
        timed(f"{people} in {teams}, {scale}", invented(random, scale, people, teams))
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


def measure_small_draws(random: Random) -> None:
    report_proofs("Up to 24 people, or 40 in two teams", trials(random, SCALES | UNTIDY, SMALL))
    report_proofs("The same with clustered ratings", trials(random, ["clusters"] * 10, SMALL))


def measure_beside_baseline(random: Random) -> None:
    """Bell-shaped ratings in equal teams of five or more have goals of their own."""
    others = trials(random, SCALES, SMALL_OR_UNEVEN_TEAMS + THREES + EQUAL_TEAMS)
    gc.freeze()  # One sweep of Django and of the earlier trials takes as long as thirty of these draws.
    bells = trials(random, ["bell curve"] * 8, EQUAL_TEAMS) + trials(random, ["bell curve"], [THOUSAND])
    pairs = list(zip(others + bells, baseline_for(others + bells), strict=True))
    worse = [trial.label for trial, theirs in pairs if trial.result.gap > theirs["gap"] + TOLERANCE]
    report("Gap larger than the baseline's", f"{len(worse)} of {len(pairs)} {worse or ''}".strip(), "never", not worse)
    for label in dict.fromkeys(trial.label for trial in bells):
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


def weeks(request: DrawRequest, count: int) -> list[Trial]:
    """Fresh draws of the same people, each knowing those before it."""
    done: list[Trial] = []
    for week in range(count):
        history = [trial.result.teams for trial in done]
        done.append(timed(f"week {week + 1}", replace(request, history=history, seed=request.seed + week)))
    return done


def squared_pair_counts(games: Iterable[Teams]) -> int:
    counts = Counter(pair for teams in games for team in teams for pair in combinations(sorted(team), 2))
    return sum(count**2 for count in counts.values())


def exhaustive_weeks(ratings: Sequence[float], count: int) -> list[Teams]:
    """Two equal teams. Each week takes the even split, unused if one is, that leaves the least sum of squares."""
    people = range(len(ratings))
    sides = [side for side in combinations(people, len(ratings) // 2) if 0 in side]
    gaps = {side: abs(2 * sum(ratings[person] for person in side) - sum(ratings)) / len(side) for side in sides}
    limit = min(gaps.values()) + pstdev(ratings) / 10 + TOLERANCE
    even = [(side, tuple(person for person in people if person not in side)) for side in sides if gaps[side] <= limit]
    games: list[Teams] = []
    for _ in range(count):
        games.append(min(even, key=lambda teams: (teams in games, squared_pair_counts([*games, teams]))))
    return games


def measure_freshness(random: Random) -> None:
    pairs = []
    for scale in [*SCALES] * 8:
        request = invented(random, scale, 10, 2)
        theirs = exhaustive_weeks([entrant.rating for entrant in request.entrants], 8)
        ours = [trial.result.teams for trial in weeks(request, 8)]
        pairs.append((squared_pair_counts(ours), squared_pair_counts(theirs)))
    worst = max(ours / theirs for ours, theirs in pairs) - 1
    report(
        "Squared pair counts over eight nights of ten",
        f"mean {mean(ours for ours, _ in pairs):.0f}, the worst of {len(pairs)} groups {worst:+.1%}",
        "within 5%",
        worst <= 0.05,
        baseline=f"{mean(theirs for _, theirs in pairs):.0f}",
    )
    seasons = [weeks(invented(random, "one decimal", 17, 3), 9) for _ in range(5)]
    fewest = min(len({frozenset(trial.result.teams) for trial in season}) for season in seasons)
    slowest = max(trial.milliseconds for season in seasons for trial in season)
    report("Seventeen in three teams", f"{fewest} different weeks of 9, slowest {slowest:.0f} ms", "9", fewest == 9)


def main(options: Options) -> None:
    random = Random(options.seed)
    trials(random, ["1 to 10"], [(23, 9), (200, 40)])  # a warm-up, as the baseline has
    measure_small_draws(random)
    measure_freshness(Random(options.seed))
    if shutil.which("node"):
        measure_beside_baseline(random)
    else:
        print("node is not installed, so the goals that compare with the baseline were not measured.")
