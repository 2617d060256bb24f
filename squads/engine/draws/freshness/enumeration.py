"""The freshest split of a small draw, from a list of every split."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations
from math import factorial, prod
from random import Random

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from squads.engine.draws.problem import Ints
from squads.engine.draws.rules.layout import Layout

from .ranking import Freshest, by_team

MAX_PEOPLE, MAX_SPLITS = 24, 140_000  # which is 20 people in two teams, 15 in three, or any 12


def can_enumerate(sizes: Sequence[int]) -> bool:
    if sum(sizes) > MAX_PEOPLE:
        return False
    return factorial(sum(sizes)) // prod(map(factorial, [*sizes, *Counter(sizes).values()])) <= MAX_SPLITS


def offer_every_split(freshest: Freshest, layouts: Sequence[Layout], random: Random) -> None:
    """Offer the even splits that keep one of these layouts, in an order drawn by lot."""
    problem, teams = freshest.problem, len(freshest.problem.sizes)
    splits = _every_split(problem.sizes)
    values = np.array([np.einsum("sp,p", splits == team, freshest.weights) for team in range(teams)])
    if problem.averaged:
        values *= problem.scale // np.array([np.count_nonzero(splits == team, axis=1) for team in range(teams)])
    gaps = np.ptp(values, axis=0)
    splits, gaps = splits[gaps <= freshest.limit].astype(np.int64), gaps[gaps <= freshest.limit]
    repeats = np.zeros(len(splits), np.int64)
    for person in range(splits.shape[1]):
        repeats += (splits[:, :person] == splits[:, [person]]) @ freshest.history.meetings([person])[:person]
    kept = np.full(len(splits), -1)  # the layout that each split keeps
    for index, layout in enumerate(layouts):
        kept[_keeping(splits, layout, teams)] = index
    lot = default_rng(random.getrandbits(64)).random(len(splits))
    rows = lot.argsort()
    rows = rows[kept[rows] >= 0]
    freshest.offer(splits[rows], repeats[rows], gaps[rows], [layouts[index] for index in kept[rows]])


def _every_split(sizes: Sequence[int]) -> NDArray[np.int8]:
    """Each split once, as a row: the first person's team is 0, and the others are split in the same way."""
    people = sum(sizes)
    if len(sizes) == 1:
        return np.zeros((1, people), np.int8)
    parts = []
    for size in sorted(set(sizes)):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        rests = _every_split(other_sizes) + 1
        others = np.fromiter(chain.from_iterable(combinations(range(1, people), people - size)), np.int8)
        others = others.reshape(-1, people - size)
        part = np.zeros((len(others), len(rests), people), np.int8)
        np.put_along_axis(part, others[:, None, :], rests[None], axis=2)
        parts.append(part.reshape(-1, people))
    return np.concatenate(parts)


def _keeping(splits: Ints, layout: Layout, teams: int) -> NDArray[np.intp]:
    """The rows that keep the layout."""
    rows = np.arange(len(splits))
    for block in layout.blocks:
        rows = rows[np.ptp(splits[:, block][rows], axis=1) == 0]
    for spread, people in enumerate(layout.spreads):
        counts = by_team(splits[:, people][rows], np.ones(len(people)), teams)
        rows = rows[(counts != 1).all(1) if spread in layout.paired else np.ptp(counts, axis=1) <= 1]
    return rows
