"""Groups for many rounds beside good-enough-golfers."""

import json
import shutil
import subprocess
import time
from pathlib import Path
from random import Random

from benchmarks.figures import report, report_time
from benchmarks.scratch import Options
from squads.engine.draws import Apart, DrawRequest, Entrant, Together, plan_sizes
from squads.engine.rounds import MAX_PEOPLE, MAX_ROUNDS, Plan, RoundsRequest, plan_rounds
from squads.engine.rounds.bounds import fewest_repeats
from squads.engine.rounds.history import meetings_in

PEER = Path(__file__).resolve().parents[2] / "shared/tools/rounds_baseline.mjs"

Shape = tuple[int, int, int]  # people, team size, rounds

GOALS = {(15, 3, 7): 0, (28, 4, 7): 0, (32, 4, 8): 0, (60, 6, 6): 0, (28, 4, 9): 12}
OTHER_SHAPES = 12


def request_for(shape: Shape, seed: int) -> RoundsRequest:
    people, size, rounds = shape
    entrants = [Entrant(f"Person {number}") for number in range(people)]
    return RoundsRequest(DrawRequest(entrants, plan_sizes(people, size=size), seed=seed), rounds)


def timed(request: RoundsRequest) -> tuple[Plan, float]:
    began = time.process_time()
    return plan_rounds(request), (time.process_time() - began) * 1000


def any_shape(random: Random) -> Shape:
    """From half as many rounds as it would take for everyone to meet, up to all of them."""
    size = random.randint(2, 6)
    people = size * random.randint(max(size, 4), 10)
    most = min((people - 1) // (size - 1), 12)
    return people, size, random.randint(most // 2, most)


def measure_beside_peer(requests: dict[Shape, RoundsRequest]) -> None:
    cases = [{"teams": people // size, "size": size, "rounds": rounds} for people, size, rounds in requests]
    peer = None
    if PEER.exists() and shutil.which("node"):
        peer = json.loads(subprocess.check_output(["node", PEER], input=json.dumps(cases), text=True))
    ours = [timed(request) for request in requests.values()]
    for index, (shape, (plan, spent)) in enumerate(zip(requests, ours, strict=True)):
        goal = GOALS.get(shape)
        report(
            "{} people in teams of {}, {} rounds".format(*shape),
            f"{plan.repeats} repeats in {spent:.0f} ms",
            "" if goal is None else f"at most {goal}",
            goal is None or plan.repeats <= goal,
            baseline="{repeats} in {ms:.0f} ms".format(**peer[index]) if peer else "",
        )
    if peer is None:
        print("The comparison is skipped: it needs node and ../shared/tools/rounds_baseline.mjs.")
        return
    worse = sum(plan.repeats > theirs["repeats"] for (plan, _), theirs in zip(ours, peer, strict=True))
    report("More repeats than the peer", f"{worse} of {len(peer)}", "never", not worse)
    forced = sum(fewest_repeats(request, meetings_in((), shape[0])) for shape, request in requests.items())
    mine, theirs = sum(plan.repeats for plan, _ in ours) - forced, sum(one["repeats"] for one in peer) - forced
    report("Repeats above the counting bound", str(mine), "a quarter", 4 * mine <= theirs, baseline=str(theirs))
    spent, peers = sum(spent for _, spent in ours), sum(one["ms"] for one in peer)
    report("Time in all", f"{spent:,.0f} ms", "half", 2 * spent <= peers, baseline=f"{peers:,.0f} ms")


def measure_largest(random: Random) -> None:
    plan, spent = timed(request_for((500, 5, 10), random.getrandbits(32)))
    report("500 people in teams of 5, 10 rounds", f"{plan.repeats} repeats", "0", plan.repeats == 0)
    report_time("500 people in teams of 5, 10 rounds, time", spent, 2000)
    entrants = [Entrant(f"Person {number}", random.randint(1000, 2500)) for number in range(MAX_PEOPLE)]
    rules = [random.choice([Apart, Together])(tuple(random.sample(range(MAX_PEOPLE), 2))) for _ in range(200)]
    for size in (7, 250):
        asked = DrawRequest(entrants, plan_sizes(MAX_PEOPLE, size=size), rules)
        report_time(f"The largest request, in teams of {size}", timed(RoundsRequest(asked, MAX_ROUNDS))[1], 3000)


def main(options: Options) -> None:
    random = Random(options.seed)
    shapes = [*GOALS, *(any_shape(random) for _ in range(OTHER_SHAPES))]
    measure_beside_peer({shape: request_for(shape, random.getrandbits(32)) for shape in shapes})
    measure_largest(random)
