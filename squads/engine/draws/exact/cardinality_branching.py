"""Divide a search by how many people the teams take from each cluster of ratings.

Where ratings cluster, countless splits differ only within clusters, and fractions of teams can add up where whole
teams cannot. A team's shape is its count from each cluster, and a split's shapes add up to everybody's. A plan is a
set of shapes that can do so, and every split lies within the teams of one plan, wherever the clusters are cut.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise

import numpy as np

from squads.engine.draws.budget import Budget, TooManyError
from squads.engine.draws.problem import Ints

from .meet_in_the_middle import CALL_STEPS, ROWS_PER_STEP, Candidates, Masks, TeamTable

# A shape has a byte for each cluster. Taking too many from a cluster clears the top bit, if that was set in its byte.
MOST_CLUSTERS = 8
TOP_BITS = int.from_bytes(b"\x80" * MOST_CLUSTERS)
LOOKUPS_PER_STEP = 5


def by_plan(table: TeamTable, listed: Candidates, most_rows: float, budget: Budget) -> list[Candidates] | None:
    """Shorter lists that between them hold every split of this one, if fewer than so many rows in all can do it."""
    parts = None
    with suppress(TooManyError):
        for clusters in _clusterings(table):
            budget.charge(2 * CALL_STEPS + len(listed.masks) // ROWS_PER_STEP)
            shapes, shape_of = np.unique(_shapes(listed.masks, clusters), return_inverse=True)
            everyone = _shapes(np.array([table.everyone], np.uint64), clusters).item()
            plans = _plans(shapes.tolist(), everyone, len(table.problem.sizes), budget)
            rows = [np.array([plan >> bit & 1 for bit in range(len(shapes))])[shape_of].nonzero()[0] for plan in plans]
            if sum(map(len, rows)) < most_rows and all(len(part) < len(listed.masks) for part in rows):
                parts, most_rows = [listed.only(part) for part in rows], sum(map(len, rows))
            if not most_rows:
                break
    return parts


def _clusterings(table: TeamTable) -> Iterator[list[int]]:
    """The units cut at the widest step between their weights, then at the next widest too, and so on."""
    if not table.problem.is_clustered:
        return
    kinds = sorted(table.kinds, key=lambda kind: kind.key)
    fields = [table.fields[kind.first_bit] for kind in kinds]
    cuts = sorted(range(1, len(kinds)), key=lambda cut: kinds[cut - 1].key - kinds[cut].key)[: MOST_CLUSTERS - 1]
    for count in range(1, len(cuts) + 1):
        clusters = [sum(fields[start:end]) for start, end in pairwise([0, *sorted(cuts[:count]), len(kinds)])]
        yield sorted(clusters, key=int.bit_count, reverse=True)


def _shapes(masks: Masks, clusters: list[int]) -> Ints:
    shapes: Ints = np.bitwise_count(masks[:, None] & np.array(clusters, np.uint64)) @ 256 ** np.arange(len(clusters))
    return shapes


def _plans(shapes: list[int], everyone: int, teams: int, budget: Budget) -> list[int]:
    """The plans that lie within no other, each with a bit for every shape that it has."""
    bits = {shape: 1 << place for place, shape in enumerate(shapes)}
    by_last_cluster = defaultdict(list)
    for shape in shapes:
        by_last_cluster[shape.bit_length() + 7 >> 3].append(shape)

    @cache
    def plans(rest: int, teams: int) -> set[int]:
        if teams == 1:
            return {bits[rest]} if rest in bits else set()
        options = by_last_cluster[rest.bit_length() + 7 >> 3]  # some team takes from the last cluster that is left
        fitting = [shape for shape in options if (rest | TOP_BITS) - shape & TOP_BITS == TOP_BITS]
        found = {plan | bits[shape] for shape in fitting for plan in plans(rest - shape, teams - 1)}
        budget.charge(2 + len(fitting) // 2 + (len(options) + len(found)) // LOOKUPS_PER_STEP)
        return found

    largest: list[int] = []
    for plan in sorted(plans(everyone, teams), reverse=True):
        budget.charge(1 + len(largest) // LOOKUPS_PER_STEP)
        if all(plan & other != plan for other in largest):
            largest.append(plan)
    return largest
