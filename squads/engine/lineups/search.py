"""The exact search: try the splits in order of their floor, and stop when the floor passes the best found."""

import math
import zlib
from dataclasses import dataclass

import numpy as np

from squads.engine.lineups.lineup import LineUp, evaluate
from squads.engine.lineups.lobby import Lobby, Seating
from squads.engine.lineups.model import Model
from squads.engine.lineups.split_costs import SplitCosts
from squads.engine.lineups.splits import Splits, valid_splits
from squads.engine.lineups.tables import SEATINGS, Tables, tabulate

# These bound the memory and work of one step. They change how fast the answer comes, never how good it is.
SAMPLED_SPLITS = 8
SPLITS_PER_STEP = 128
PAIRS_PER_STEP = 16_000
STEPS_BEFORE_TIGHTENING = 3  # Full ones. A search that has needed so many is usually a long one.


@dataclass(frozen=True)
class Search:
    best: LineUp
    alternatives: tuple[LineUp, ...]  # The next best splits that compromise no more than the best.
    valid_count: int  # Line-ups that compromise no more than the best, mirror images counted once.
    steps: int  # The work that it took, which is the same on any machine.


@dataclass(frozen=True)
class _Found:
    cost: float
    teams: tuple[int, int]
    seatings: tuple[int, int]


def best_lineups(lobby: Lobby, model: Model) -> Search:
    """The lobby's candidates must be this model's."""
    tables = tabulate(lobby, model)
    splits = valid_splits(lobby, tables)
    cheapest, steps = _cheapest(SplitCosts(tables, model), splits, wanted=1 + lobby.alternatives)
    best, *alternatives = (evaluate(lobby, model, _seating(lobby, tables, found)) for found in cheapest)
    counts = tables.seating_counts
    valid_count = sum(counts.take(batch.first) @ counts.take(batch.second) for batch in splits.batches())
    return Search(best, tuple(alternatives), int(valid_count), steps)


def _cheapest(split_costs: SplitCosts, splits: Splits, wanted: int) -> tuple[list[_Found], int]:
    """Of splits that cost the same, the one tried first wins, so ties are never explored."""
    found: list[_Found] = []
    limit, steps, full_steps = math.inf, 0, 0
    for batch in splits.batches():
        if full_steps >= STEPS_BEFORE_TIGHTENING:
            split_costs.tighten(limit)
        queue, floors = split_costs.under(batch, limit)
        if split_costs.tables.kinds is not None:  # Guests with one rough rank make thousands of equal splits.
            kept = queue.first_of_each_kind(split_costs.tables.kinds, wanted)
            queue, floors = queue[kept], floors[kept]
        if len(found) < wanted:
            limit = _sampled_limit(split_costs, queue, wanted)
        done = 0
        while done < (end := min(done + SPLITS_PER_STEP, int(np.searchsorted(floors, limit)))):
            tried, new = _step(split_costs, queue[done:end], limit)
            done, steps = done + tried, steps + 1
            full_steps += done < len(queue) and floors[done] < limit
            found = sorted(found + new, key=lambda each: each.cost)[:wanted]
            if len(found) == wanted:
                limit = found[-1].cost
    return found, steps


def _sampled_limit(split_costs: SplitCosts, queue: Splits, wanted: int) -> float:
    """A limit that the wanted number of splits are sure to come in under."""
    if len(queue) < wanted:
        return math.inf
    ceilings = split_costs.ceilings(queue[: SAMPLED_SPLITS + wanted])
    return math.nextafter(np.sort(ceilings)[wanted - 1], math.inf)


def _step(split_costs: SplitCosts, splits: Splits, limit: float) -> tuple[int, list[_Found]]:
    """Solve as many of the leading splits as fit in one step: how many, and those under the limit."""
    first, second = split_costs.shortlists(splits, limit)
    pairs = first.sum(axis=1) * second.sum(axis=1)
    tried = max(1, int(np.searchsorted(pairs.cumsum(), PAIRS_PER_STEP, side="right")))
    hopeful = np.flatnonzero(pairs[:tried])
    splits = splits[hopeful]
    costs, seatings = split_costs.best(splits, first[hopeful], second[hopeful])
    return tried, [
        _Found(costs[index], (splits.first[index], splits.second[index]), tuple(seatings[index]))
        for index in np.flatnonzero(costs < limit)
    ]


def _seating(lobby: Lobby, tables: Tables, found: _Found) -> Seating:
    keys = list(lobby.by_key)
    teams = [
        [keys[player] for player in tables.members[team, SEATINGS[seating]]]
        for team, seating in zip(found.teams, found.seatings, strict=True)
    ]
    if lobby.pinned:
        key, (side, _) = next(iter(lobby.pinned.items()))
        return teams if key in teams[side] else teams[::-1]
    # A checksum picks the sides: the same every time, yet nobody is always on the first.
    return teams if zlib.crc32(ascii(teams).encode()) % 2 else teams[::-1]
