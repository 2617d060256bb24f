"""Prove that some teams cannot cover everybody, by putting a price on each kind of person.

If the people left are worth more than the number of teams times the dearest team, no choice of teams can take them
all. Such prices exist whenever even fractions of teams cannot do it, and the simplex method finds them. It works in
floats, but it only suggests the prices: the proof is checked in whole numbers.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from squads.engine.draws.problem import Floats, Ints

from .meet_in_the_middle import Masks, TeamTable, bits_of

FIRST_TEAMS, ADDED_TEAMS = 800, 200
MAX_ROUNDS = 10
PIVOTS_PER_KIND = 5
PIVOT_STEPS = 20
TOLERANCE = 1e-7
PRECISION = 2**30
BYTES = bits_of(np.arange(256, dtype=np.uint64))[:, :8].astype(np.int64)


@dataclass(frozen=True, slots=True)
class Relaxed:
    """What fractions of teams tell about a cover."""

    impossible: bool
    shares: dict[int, float]  # how much is taken of some of the teams, by row
    prices: Ints  # by bit
    needed: int  # what the dearest team of any cover is worth at least

    def worth_enough(self, masks: Masks) -> NDArray[np.bool_]:
        return _worth(self.prices, masks) >= self.needed


def relax(table: TeamTable, masks: Masks, units: int, teams: int) -> Relaxed:
    """`impossible` only when it is proven that no `teams` of these masks make up `units`."""
    wanted = _columns(table, np.array([units], np.uint64))[0]
    wanted[-1] = teams
    simplex = _Simplex(wanted, table)
    rows = np.arange(0, len(masks), len(masks) // FIRST_TEAMS + 1)
    prices, needed, impossible = np.zeros(0, np.int64), 0, not len(masks)
    for _ in range(0 if impossible else MAX_ROUNDS):
        suggested = simplex.prices(_columns(table, masks[rows]))
        if suggested is None:
            break
        by_kind = np.rint(suggested[:-1] / abs(suggested).max() * PRECISION).astype(np.int64)
        prices = by_kind.repeat([kind.units for kind in table.kinds])
        needed = -(-int(by_kind @ wanted[:-1].astype(np.int64)) // teams)
        worth = _worth(prices, masks)
        table.budget.spend(2 * PIVOT_STEPS + len(masks) // 70)
        impossible = int(worth.max()) < needed
        if impossible or len(masks) < FIRST_TEAMS:
            break
        dearest = (worth >= np.partition(worth, -ADDED_TEAMS)[-ADDED_TEAMS]).nonzero()[0]
        rows = np.concatenate((rows, dearest[:: len(dearest) // ADDED_TEAMS]))
    shares = {rows.item(column): simplex.tableau.item(row, -1) for row, column in simplex.basis.items()}
    return Relaxed(impossible, shares, prices, needed)


def _columns(table: TeamTable, masks: Masks) -> Floats:
    """For each team, how many it takes of each kind, and then a one that counts the team itself."""
    fields = np.array([table.fields[kind.first_bit] for kind in table.kinds], np.uint64)
    return np.column_stack((np.bitwise_count(masks[:, None] & fields), np.ones(len(masks))))


def _worth(by_bit: Ints, masks: Masks) -> Ints:
    by_byte = masks.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)
    worth = np.zeros(len(masks), np.int64)
    for start in range(0, len(by_bit), 8):
        byte_prices = by_bit[start : start + 8]
        worth += (BYTES[:, : len(byte_prices)] @ byte_prices).take(by_byte[:, start // 8])
    return worth


class _Simplex:
    """The first phase of the simplex method: take fractions of teams so as to leave as little uncovered as can be."""

    def __init__(self, wanted: Floats, table: TeamTable) -> None:
        self.budget, rows = table.budget, len(wanted)
        nudged = wanted + np.sqrt(np.arange(2, rows + 2)) * TOLERANCE  # no ties, so no cycling
        # The inverse of the basis beside its solution, above the prices and what they leave uncovered.
        self.tableau = np.column_stack((np.eye(rows), nudged))
        self.tableau = np.vstack((self.tableau, self.tableau.sum(0)))
        self.basis: dict[int, int] = {}  # row: column
        self.covered = rows**2 * TOLERANCE * 10

    def prices(self, columns: Floats) -> Floats | None:
        """Prices at which no column gains, or None if everybody is covered or the pivots run out."""
        tableau = self.tableau
        inverse, solution, prices = tableau[:, :-1], tableau[:-1, -1], tableau[-1, :-1]
        for _ in range(PIVOTS_PER_KIND * len(prices)):
            self.budget.spend(PIVOT_STEPS + columns.size // 2000)
            if tableau[-1, -1] < self.covered:
                break
            entering = np.einsum("ij,j", columns, prices).argmax()
            direction = np.einsum("ij,j", inverse, columns[entering])
            if direction[-1] < TOLERANCE:
                return prices
            leaving = (direction[:-1] / np.maximum(solution, TOLERANCE**2)).argmax()
            if direction[leaving] < TOLERANCE:
                break
            pivot = tableau[leaving] / direction[leaving]
            tableau -= direction[:, None] * pivot
            tableau[leaving] = pivot
            self.basis[int(leaving)] = int(entering)
        return None
