"""Tabu search: make the best swap within a round, even a bad one, and leave those two alone for a few steps."""

from collections.abc import Iterator

import numpy as np

from .rules import Floats, Ints
from .schedule import Aim, Schedule, Score

CELLS = 40_000  # pairs of people looked at in a step, over as many rounds as fit
MOVERS, SWAP_WORK = 40, 80
TENURE, KICK_EVERY = (1, 4), 24


def tabu_search(schedule: Schedule, floor: Score, work: int, random: np.random.Generator) -> tuple[Score, Ints]:
    """The best seats seen before the score reaches `floor` or the work runs out."""
    score = schedule.score()
    best = score, schedule.seats.copy()
    at_once = min(schedule.rounds, max(1, CELLS // schedule.people**2), 3 if schedule.quotas.count else CELLS)
    free_at = np.zeros((schedule.rounds, schedule.people), np.int64)
    in_block = np.bincount(schedule.quotas.block)[schedule.quotas.block] > 1
    step, patience = 0, work * 3 // 4
    while work > 0 and best[0] > floor:
        step, work = step + 1, work - schedule.step_work(at_once, MOVERS)
        rounds = random.permutation(schedule.rounds)
        # Broken rules come first, but only for a while, since some cannot be mended.
        if mending := bool(work > patience and schedule.breaches.any()):
            rounds = rounds[schedule.breaches[rounds].any(axis=1)]
        aim: Aim = "rules" if mending else "repeats"
        numbers, movers, costs = schedule.swap_costs(rounds[:at_once], MOVERS, random, aim)
        if not len(movers):
            continue
        if step % KICK_EVERY == 0 and len(tied := np.flatnonzero(in_block & schedule.playing[rounds[0]])):
            _move_block(schedule, rounds[0], random.choice(tied), True, random)
        elif step % 4 == 0 and len(rows := np.flatnonzero(in_block[movers])):
            row = random.choice(rows)
            _move_block(schedule, numbers[row], movers[row], False, random)
        else:
            costs[(free_at[numbers] > step) | (free_at[numbers, movers] > step)[:, None]] = np.inf
            for made, (row, other) in enumerate(_best_swaps(schedule, numbers, movers, costs, random)):
                schedule.swap(numbers[row], movers[row], other)
                free_at[numbers[row], [movers[row], other]] = step + random.integers(*TENURE)
                work -= SWAP_WORK if made else 0
        if (score := schedule.score()) < best[0]:
            best = score, schedule.seats.copy()
    return best


def _best_swaps(
    schedule: Schedule, numbers: Ints, movers: Ints, costs: Floats, random: np.random.Generator
) -> Iterator[tuple[int, int]]:
    """The best swap, then those that gain in other teams of its round, whose costs it cannot have changed."""
    ceiling = np.inf
    while (least := costs.min()) < ceiling:
        ties = np.flatnonzero(costs == least)
        row, other = divmod(int(ties[random.integers(len(ties))]), schedule.people)
        team_of = schedule.team_of[numbers[row]]
        touched = (team_of == team_of[movers[row]]) | (team_of == team_of[other])
        yield row, other
        if least >= 0:
            return
        costs[(numbers != numbers[row]) | touched[movers]] = costs[:, touched] = np.inf
        ceiling = 0


def _move_block(schedule: Schedule, number: int, person: int, kick: bool, random: np.random.Generator) -> None:
    """People kept together cannot move one at a time, so try them all in another team. A `kick` may cost repeats."""
    team_of, block = schedule.team_of[number], schedule.quotas.block
    leavers = np.flatnonzero((block == block[person]) & (team_of == team_of[person]))
    team = (team_of[person] + random.integers(1, schedule.seats.shape[1])) % schedule.seats.shape[1]
    others = np.flatnonzero(team_of == team)
    joiners = others[np.argsort(random.random(schedule.people)[block[others]])]
    before, pairs = schedule.score(), list(zip(leavers.tolist(), joiners.tolist(), strict=False))[:MOVERS]
    for pair in pairs:
        schedule.swap(number, *pair)
    after = schedule.score()
    if after.breaches > before.breaches or (after.squares > before.squares and not kick):
        for pair in pairs:
            schedule.swap(number, *pair)
