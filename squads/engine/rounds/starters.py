"""The method of differences: search for a few starter rounds, and let a group of symmetries turn them into the rest.

The group moves people around in orbits of its own size, and leaves any others fixed. Pairs that it maps to each other
meet equally often, so the search has only to use each class of pairs evenly, in a far smaller space.
"""

from collections.abc import Iterator

import numpy as np

from .designs import finite_field, prime_powers
from .rules import Ints

MOVERS = 8
TENURE = (1, 3)


def symmetries(people: int, teams: int, rounds: int) -> Iterator[Ints]:
    """Groups as `moved[element, person]`, those that need the fewest starters first.

    A fixed person's team-mates must come from different orbits, and two fixed people must never meet.
    """
    size = -(-people // teams)
    for order in sorted(range(3, rounds + 3), key=lambda order: (-(-rounds // order), order)):
        orbits, fixed = divmod(people, order)
        starters = -(-rounds // order)
        spare = starters * order - rounds
        if not orbits or fixed > teams or (fixed and starters * (size - 1) > orbits):
            continue
        if spare and (spare > 2 or starters * order * (size - 1) >= people):
            continue
        (prime, power), *others = prime_powers(order)
        additions = [finite_field(prime, power)[0]] if power > 1 and prime > 2 and not others else []
        for plus in [*additions, (np.arange(order)[:, None] + np.arange(order)) % order]:
            moved = np.tile(np.arange(people), (order, 1))
            moved[:, : orbits * order] = np.hstack([plus + orbit * order for orbit in range(orbits)])
            yield moved


def developed(moved: Ints, empty: Ints, rounds: int, work: int, random: np.random.Generator) -> Ints:
    """Seats for all the rounds from the best starters found. `empty` is any one round, which gives the sizes."""
    order, people = moved.shape
    starters = np.stack([np.append(random.permutation(people), people)[empty] for _ in range(-(-rounds // order))])
    starters = _search(starters, _pair_classes(moved), order, work, random)
    images: Ints = np.pad(moved, ((0, 0), (0, 1)), constant_values=people)[:, starters]
    return images.reshape(-1, *empty.shape)[:rounds]


def _pair_classes(moved: Ints) -> Ints:
    """Class 0 is no pair at all: one person, or an empty seat."""
    people = moved.shape[1]
    least = (moved[:, :, None] * people + moved[:, None]).min(axis=0)
    least = np.minimum(least, least.T)
    np.fill_diagonal(least, -1)
    return np.pad(np.unique(least, return_inverse=True)[1].reshape(people, people), (0, 1))


def _search(starters: Ints, classes: Ints, order: int, work: int, random: np.random.Generator) -> Ints:
    """Tabu search on the squares of the meetings. Swaps are costed in full, as one swap may use a class twice."""
    people, (_, teams, size) = len(classes) - 1, starters.shape
    pairs = np.bincount(classes.ravel()) / 2
    repeat = order / pairs  # meetings of each pair in a class, for each use of the class
    repeat[0] = 0
    seats, team = teams * size, np.arange(teams * size) // size
    others = np.array([[seat - seat % size + (seat + step) % size for step in range(1, size)] for seat in range(seats)])
    flat, free_at = starters.reshape(-1, seats).copy(), np.zeros((len(starters), people + 1), np.int64)
    free_at[:, people] = work
    offsets = len(pairs) * np.arange(MOVERS * seats).reshape(MOVERS, seats, 1)
    best, least = starters, np.inf
    for step in range(work // (90 + MOVERS * seats * (len(pairs) + 12 * size) // 250)):
        mates = flat[:, others]
        held = classes[flat[:, :, None], mates]
        uses = np.bincount(held.ravel(), minlength=len(pairs)) // 2
        meetings = uses * repeat
        if (cost := float(pairs @ (meetings * (meetings - 1)))) < least:
            best, least = flat.reshape(starters.shape).copy(), cost
        troubled = np.flatnonzero((meetings > 1)[held].any(axis=2))
        if not len(troubled):
            break
        number, seat = np.divmod(random.permutation(troubled)[:MOVERS], seats)
        mover, rows = flat[number, seat], offsets[: len(seat)]
        gained = [
            classes[mover[:, None, None], mates[number]],
            classes[flat[number, :, None], mates[number, seat, None]],
        ]
        lost = [held[number], held[number, seat, None]]
        more, fewer = (
            np.bincount(np.concatenate([part + rows for part in parts], axis=None), minlength=rows.size * len(pairs))
            for parts in (gained, lost)
        )
        after = (more - fewer).reshape(-1, len(pairs)) + uses
        costs = np.einsum("sc,sc->s", after, after * repeat - (repeat > 0)).reshape(-1, seats)
        tabu = (np.take_along_axis(free_at, flat, 1) > step)[number] | (free_at[number, mover] > step)[:, None]
        costs[tabu | (team == team[seat, None])] = np.inf
        row, other = divmod(int((costs + random.random(costs.shape) / 2).argmin()), seats)
        if costs[row, other] < np.inf:
            starter, pair = flat[number[row]], [seat[row], other]
            starter[pair] = starter[pair[::-1]]
            free_at[number[row], starter[pair]] = step + random.integers(*TENURE)
    return best
