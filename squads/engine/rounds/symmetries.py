"""Groups of symmetries that a plan may be asked to have.

*Shifts* move people around in orbits and leave any others fixed. They turn a starter round into further rounds.
A *twist* multiplies each place in an orbit by one number, and may pass the orbits round. It maps a starter to itself.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from .designs import finite_field, prime_powers
from .rules import Floats, Ints

MOST_SPARE_ROUNDS = 2
SMALLEST_GROUP = 3


@dataclass(frozen=True, slots=True)
class Symmetry:
    shifts: Ints  # [shift, person]
    twists: Ints  # [power of the twist, person]
    team_of: Ints  # one round that the twist maps to itself

    def pair_classes(self) -> tuple[Ints, Floats]:
        """Each pair's class, and for each class how often its pairs meet when a starter uses it once."""
        least = _least_image(_least_image(self._pair_numbers(), self.shifts), self.twists)
        _, classes, counts = np.unique(least, return_inverse=True, return_counts=True)
        return classes.reshape(least.shape), 2 * len(self.shifts) / counts

    def team_mates(self) -> tuple[Ints, Ints]:
        """Two rows of team-mates, one pair for all that the twist makes of it, and how many those are."""
        mates = np.triu(self.team_of[:, None] == self.team_of, 1)
        pairs, copies = np.unique(_least_image(self._pair_numbers(), self.twists)[mates], return_counts=True)
        return np.array(np.divmod(pairs, len(mates))), copies

    def moves(self) -> tuple[Ints, Ints]:
        """Permutations that the twist survives, each a swap with its images, and two rows of those who swap."""
        everyone, lead, stays = self.twists[0], self.twists.min(axis=0), self.twists[-1] == self.twists[0]
        can_swap = (everyone[:, None] <= lead) & (stays[:, None] == stays) & (self.team_of[:, None] != self.team_of)
        swaps = np.array(np.nonzero(can_swap & (lead == everyone)[:, None]))
        moves = np.tile(everyone, (swaps.shape[1], 1))
        for source, target in (swaps, swaps[::-1]):  # within one cycle the second overwrites the first, and turns it
            moves[np.arange(len(moves)), self.twists[:, source]] = self.twists[:, target]
        return moves, swaps

    def _pair_numbers(self) -> Ints:
        numbers = np.arange(len(self.team_of) ** 2).reshape(len(self.team_of), -1)
        return np.minimum(numbers, numbers.T)


def symmetries(sizes: Sequence[int], rounds: int) -> Iterator[Symmetry]:
    """A fixed person's team-mates must come from different orbits, and two fixed people must never meet."""
    people, mates = sum(sizes), max(sizes) - 1
    for order in range(1, rounds + MOST_SPARE_ROUNDS + 1):
        orbits, fixed = divmod(people, order)
        starters, spare = -(-rounds // order), -rounds % order
        if not orbits or fixed > len(sizes) or (fixed and starters * mates > orbits):
            continue
        if spare and (spare > MOST_SPARE_ROUNDS or starters * order * mates >= people):
            continue
        for plus, times in _rings(order):
            shifts = _on_people(plus, np.arange(orbits), np.arange(fixed))
            for twists in _twists(times, orbits, fixed, len(sizes)):
                if order * len(twists) >= SMALLEST_GROUP and (team_of := _kept_round(twists, sizes)) is not None:
                    yield Symmetry(shifts, twists, team_of)


def _rings(order: int) -> Iterator[tuple[Ints, Ints]]:
    """Tables of sums and products."""
    numbers = np.arange(order)
    yield (numbers[:, None] + numbers) % order, numbers[:, None] * numbers % order
    if len(factors := prime_powers(order)) == 1 and factors[0][1] > 1:
        yield finite_field(*factors[0])


def _on_people(places: Ints, orbits: Ints, fixed: Ints) -> Ints:
    """Where people go, in each row, when the places in an orbit, the orbits and the fixed people go there."""
    rows, order = places.shape
    moved = (orbits[:, None] * order + places[:, None]).reshape(rows, -1)
    return np.hstack([moved, np.tile(fixed + len(orbits) * order, (rows, 1))])


def _twists(times: Ints, orbits: int, fixed: int, teams: int) -> Iterator[Ints]:
    """The powers of each twist that takes everyone round in the same number of steps, or leaves them be."""
    everyone = np.arange(orbits * len(times) + fixed)
    for period in range(1, teams + 1):
        for passed, passed_fixed in product(_cycled(orbits, period), _cycled(fixed, period)):
            for twist in _on_people(times, passed, passed_fixed):
                powers = [everyone]
                for _ in range(period):
                    powers.append(twist[powers[-1]])
                returns = (np.array(powers[1:]) == everyone).sum(axis=0)
                if (powers.pop() == everyone).all() and set(returns.tolist()) - {period} <= {1} and 1 in returns:
                    yield np.array(powers)


def _cycled(count: int, period: int) -> Iterator[Ints]:
    """Some things left in place, and then as many as can be passed round in rings of `period`."""
    things = np.arange(count)
    yield things
    if 1 < period <= count:
        yield np.where(things < count - count % period, things - things % period + (things + 1) % period, things)


def _kept_round(twists: Ints, sizes: Sequence[int]) -> Ints | None:
    """The twist passes teams round, or keeps one that is made of whole cycles and people who stay put."""
    period = len(twists)
    cycles = [cycle for cycle in twists.T.tolist() if all(cycle[0] < other for other in cycle[1:])]
    still = [cycle[0] for cycle in twists.T.tolist() if cycle[0] in cycle[1:]]
    team_of, team = np.empty(twists.shape[1], np.int64), 0
    for size, count in Counter(sizes).items():
        end = team + count
        while team < end:
            is_kept = bool((end - team) % period or still)
            alone = (size if len(still) == size else size % period) if is_kept else 0
            whole = (size - alone) // period if is_kept else size
            if alone > len(still) or whole > len(cycles):
                return None
            team_of[[still.pop() for _ in range(alone)]] = team
            for _ in range(whole):
                team_of[cycles.pop()] = team if is_kept else range(team, team + period)
            team += 1 if is_kept else period
    return team_of


def _least_image(by_pair: Ints, permutations: Ints) -> Ints:
    least: Ints = np.min([by_pair[moved][:, moved] for moved in permutations], axis=0)
    return least
