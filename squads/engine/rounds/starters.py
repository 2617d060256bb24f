"""The method of differences: search for a few starter rounds, and let a group of symmetries turn them into the rest.

Pairs that the group maps to each other meet equally often, so the search has only to use each class of pairs evenly,
in a far smaller space. Nothing tells in advance which group suits a size, so they race, and the worse half drops out.
"""

from collections.abc import Sequence

import numpy as np

from .rules import Floats, Ints
from .symmetries import Symmetry, symmetries

MOVES = 300  # costed in a step
TENURE = (1, 3)
PATIENCE = 0.15  # steps without progress before a fresh start, for each move that there is
STEP_WORK, CELLS_PER_WORK = 90, 200
MOST_GROUPS, FINALISTS = 128, 3


def symmetric_plans(sizes: Sequence[int], rounds: int, work: int, random: np.random.Generator) -> list[Ints]:
    """The best few, each as `team_of[round, person]`."""
    groups = sorted(symmetries(sizes, rounds), key=lambda group: -len(group.shifts) * len(group.twists))
    racing = [_Starters(group, rounds, random) for group in groups[:MOST_GROUPS]]
    heats = (len(racing) // FINALISTS).bit_length() + 1
    for _ in range(heats):
        for search in racing:
            search.improve(work // heats // len(racing))
            if not search.least:
                return [search.developed()]
        racing.sort(key=lambda search: search.least)
        del racing[max(FINALISTS, len(racing) // 2) :]
    return [search.developed() for search in racing]


class _Starters:
    """Tabu search on the squares of the meetings. A starter says who takes each place in the group's own round."""

    def __init__(self, group: Symmetry, rounds: int, random: np.random.Generator) -> None:
        self.group, self.rounds, self.random = group, rounds, random
        order, people = group.shifts.shape
        self.moves, self.moved = group.moves()
        self.classes, self.repeat = group.pair_classes()
        self.pairs, copies = group.team_mates()
        self.pairs_after = self.moves[:, self.pairs[0]] * people + self.moves[:, self.pairs[1]]
        self.starters = np.tile(np.arange(people), (-(-rounds // order), 1))
        self.copies = np.tile(copies.astype(float), max(MOVES, len(self.starters)))
        self.free_at, self.step = np.zeros_like(self.starters), 0
        self.best, self.least = self.starters, np.inf
        self.least_since_shuffle = self.give_up_at = np.inf
        self._shuffle()

    def improve(self, work: int) -> None:
        cells = min(MOVES, len(self.moves)) * (2 * self.pairs.shape[1] + len(self.repeat))
        # Puts every group's cost on one scale: that of the whole plan, less any spare rounds.
        scale = self.rounds**2 / len(self.starters) ** 2 / len(self.group.shifts)
        for _ in range(1 + work // (STEP_WORK + cells // CELLS_PER_WORK)):
            self.step += 1
            held = self.classes[self.starters[:, self.pairs[0]], self.starters[:, self.pairs[1]]]
            each = self._uses(held)
            uses = each.sum(axis=0)
            extra = np.rint(uses * self.repeat) - 1
            if (cost := scale * float(uses @ extra)) < self.least:
                self.best, self.least = self.starters.copy(), cost
            if not cost:
                return
            if cost < self.least_since_shuffle:
                self.least_since_shuffle, self.give_up_at = cost, self.step + PATIENCE * len(self.moves)
            elif self.step > self.give_up_at:
                self._shuffle()
                continue
            repeated = extra[held] > 0
            troubled = repeated.any(axis=1).nonzero()[0]
            number = troubled[self.step % len(troubled)]
            self._move(number, self.pairs[:, repeated[number]], uses - each[number])

    def developed(self) -> Ints:
        team_of = self.group.team_of[self.best.argsort()]
        return team_of[:, self.group.shifts].reshape(-1, team_of.shape[1])[: self.rounds]

    def _shuffle(self) -> None:
        for starter in self.starters:
            count = 2 * len(starter) // len(self.group.twists)
            for move in self.moves[self.random.integers(len(self.moves), size=count)]:
                starter[:] = starter[move]
        self.least_since_shuffle = np.inf

    def _move(self, number: int, repeating: Ints, other_uses: Floats) -> None:
        """Moves are costed in full, as one move may use a class twice."""
        starter, free_at = self.starters[number], self.free_at[number]
        troubled = np.zeros(len(starter), bool)
        troubled[self.group.twists[:, repeating]] = True
        tried = (troubled[self.moved].any(axis=0) & (free_at[self.moved].max(axis=0) < self.step)).nonzero()[0]
        if len(tried := self.random.permutation(tried)[:MOVES]):
            after = self._uses(self.classes[starter].take(starter, axis=1).take(self.pairs_after[tried])) + other_uses
            move = tried[np.einsum("mc,mc,c->m", after, after, self.repeat).round(6).argmin()]
            starter[:] = starter[self.moves[move]]
            free_at[self.group.twists[:, self.moved[:, move]]] = self.step + self.random.integers(*TENURE)

    def _uses(self, held: Ints) -> Floats:
        """For each row of the classes that team-mates hold, how often each class is used."""
        rows, classes = len(held), len(self.repeat)
        cells = (held + classes * np.arange(rows)[:, None]).ravel()
        uses = np.bincount(cells, self.copies[: len(cells)], rows * classes)
        return uses.astype(float, copy=False).reshape(rows, classes)
