"""How long the exact line-up search takes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from random import Random
from statistics import median

import numpy as np

from benchmarks.figures import milliseconds, report
from benchmarks.lobbies import invented_player, lobby_of
from benchmarks.scratch import Options
from squads.engine.lineups import MODELS, calibrated, classic
from squads.engine.lineups.facts import ROLES, PlayerFacts
from squads.engine.lineups.lobby import Lobby
from squads.engine.lineups.model import Model
from squads.engine.lineups.search import best_lineups

ORDERS = np.array(list(permutations(range(5))))
KEYS = [f"p{number:02}" for number in range(16)]


def all_pairs(lobby: Lobby) -> float:
    """The baseline: the best Classic objective, from every pair of seatings of every split."""
    scores = np.array([[seat.score for seat in each.seats] for each in lobby.candidates])
    off_role = np.array([[seat.comfort_cost for seat in each.seats] for each in lobby.candidates])
    seats = np.array(list(combinations(range(10), 5)))[:, ORDERS], np.arange(5)
    seated = scores[seats]
    totals, costs = seated.sum(axis=2), 0.3 * seated.std(axis=2) + 0.65 * off_role[seats].sum(axis=2)
    # In this order of teams, the nth from the end is the opponent of the nth.
    return max(
        (np.maximum(0, 100 - abs(totals[team, :, None] - totals[~team])) - costs[team, :, None] - costs[~team]).max()
        for team in range(len(totals) // 2)
    )


def search_times(lobbies: Sequence[Lobby], model: Model) -> list[float]:
    best_lineups(lobbies[0], model)  # The first search of a size lists that size's splits.
    return [milliseconds(partial(best_lineups, lobby, model)) for lobby in lobbies]


def random_lobbies(random: Random, model: Model, size: int, count: int) -> list[Lobby]:
    """Everyone can play all five roles, so no line-up is ruled out."""
    return [lobby_of([invented_player(random, key, len(ROLES)) for key in KEYS[:size]], model) for _ in range(count)]


def awkward_lobbies(random: Random, model: Model, size: int) -> dict[str, Lobby]:
    keys = KEYS[:size]
    regular = invented_player(random, "", roles_played=3)
    same_guests = [PlayerFacts(key, 1400, "middle") for key in keys]
    players = {
        "identical guests": same_guests,
        "identical regulars": [replace(regular, key=key) for key in keys],
        "guests of any rank": [PlayerFacts(key, 100 * random.randrange(28), "entered") for key in keys],
        "guests with a role": [replace(guest, stated_main=random.choice(ROLES)) for guest in same_guests],
        "half guests": [*same_guests[::2], *(invented_player(random, key, roles_played=2) for key in keys[1::2])],
    }
    lobbies = {name: lobby_of(facts, model) for name, facts in players.items()}
    pairs = list(combinations(keys, 2))
    return lobbies | {"every pair together and apart": replace(lobbies["half guests"], together=pairs, apart=pairs)}


def near_identical_guests(random: Random, keys: Sequence[str]) -> list[PlayerFacts]:
    """Guests of about one rank who share one to three main roles, in some lobbies with offers or two regulars."""
    mains, regulars = random.sample([*ROLES, None], random.randint(1, 3)), random.choice([0, 2])
    spread, learned, offers = random.choice([0, 3, 30]), random.choice([0, 0.003, 0.03]), random.randint(0, 1)
    guests = [
        PlayerFacts(
            key,
            1400 + random.randint(-spread, spread),
            "entered",
            stated_main=random.choice(mains),
            offered=frozenset(random.sample(ROLES, random.randint(0, offers))),
            learned=random.gauss(0, learned),
        )
        for key in keys[regulars:]
    ]
    return guests + [invented_player(random, key, roles_played=2) for key in keys[:regulars]]


def report_searches(name: str, times: Sequence[float], goal: float) -> None:
    report(name, f"median {median(times):.2f} ms, slowest {max(times):.2f} ms", f"{goal} ms", median(times) <= goal)


def main(options: Options) -> None:
    print("Processor time of one search, with three alternatives.")
    random = Random(options.seed)
    lobbies = random_lobbies(random, classic.MODEL, size=10, count=200)
    times = search_times(lobbies, classic.MODEL)
    report_searches("Classic, ten players", times, goal=2)
    for lobby in lobbies[:20]:
        if abs(all_pairs(lobby) - best_lineups(lobby, classic.MODEL).best.objective) > 1e-4:
            raise SystemExit("The search and the baseline disagree.")
    baseline = median(milliseconds(partial(all_pairs, lobby)) for lobby in lobbies)
    ratio = baseline / median(times)
    report("  beside all pairs in NumPy", f"{ratio:.1f}× as fast", "6×", ratio >= 6, baseline=f"{baseline:.2f} ms")

    for model, size, count, goal in (
        (calibrated.MODEL, 10, 200, 3),
        (classic.MODEL, 15, 40, 25),
        (calibrated.MODEL, 16, 40, 100),
    ):
        report_searches(
            f"{model.name.title()}, ten of {size}",
            search_times(random_lobbies(random, model, size, count), model),
            goal,
        )

    for model in MODELS.values():
        times = search_times([lobby_of(near_identical_guests(random, KEYS), model) for _ in range(300)], model)
        figure = f"median {median(times):.0f} ms, slowest of {len(times)} {max(times):.0f} ms"
        report(f"{model.name.title()}, ten of 16 near-identical guests", figure, "150 ms", max(times) < 150)

    for model in MODELS.values():
        for size in (10, 16):
            for name, lobby in awkward_lobbies(random, model, size).items():
                print(f"{model.name.title()}, {size} players, {name}: {search_times([lobby], model)[0]:.1f} ms")
