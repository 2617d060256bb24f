"""Which splits are even, and which of those is the freshest. Here a split is an array of each player's team."""

from collections.abc import Iterable, Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from squads.engine.draws.problem import Floats, Ints, Problem, SplitKey
from squads.engine.draws.rules.layout import Layout

from .history import History

EVEN_WITHIN = 10  # a tenth of the players' standard deviation, which is odds of about 53%
SPREAD_DIGITS = 6


def even_limit(problem: Problem, best_gap: int) -> int:
    """The widest gap that is even. The allowance is for averages, so for totals it is times the mean size of a team."""
    people = len(problem.weights)
    scatter = people * sum(weight**2 for weight in problem.weights) - problem.total**2  # the variance, times people²
    above, below = (problem.scale, people) if problem.averaged else (1, len(problem.sizes))
    return best_gap + isqrt(scatter * above**2) // (below * EVEN_WITHIN)


def by_team(splits: Ints, amounts: Ints | Floats, teams: int) -> Floats:
    """For each row of splits, each team's sum of its players' amounts."""
    cells = splits + teams * np.arange(len(splits))[:, None]
    sums = np.bincount(cells.ravel(), np.tile(amounts, len(splits)), len(splits) * teams)
    return sums.astype(float).reshape(-1, teams)


class Merit(NamedTuple):
    """The less the better, in this order."""

    used: bool
    repeats: int
    unlike: float
    gap: int


class Freshest:
    """The best of the even splits offered so far. One that this draw has already `shown` is never taken."""

    def __init__(self, problem: Problem, limit: int, history: History, shown: frozenset[SplitKey]) -> None:
        self.problem, self.limit, self.history = problem, limit, history
        self.stale = shown | history.used
        self.weights = np.array(problem.weights)
        self._shown, self._used = (set(map(self._print_of_key, keys)) for keys in (shown, history.used))
        self._scores = (self.weights - self.weights.mean()) / (self.weights.std() or 1)
        self.merit: Merit | None = None
        self.team_of: list[int] = []
        self.layout = Layout()

    def unlikeness(self, splits: Ints) -> Floats:
        """For each row of splits, how far apart the teams' standard deviations are."""
        teams, scores = len(self.problem.sizes), self._scores
        sizes, sums, squares = (by_team(splits, scores**power, teams) for power in range(3))
        deviations = np.sqrt(np.maximum(squares / sizes - (sums / sizes) ** 2, 0))
        unlike: Floats = np.ptp(deviations, axis=1).round(SPREAD_DIGITS)
        return unlike

    def offer(self, splits: Ints, repeats: Ints, gaps: Ints, layouts: Sequence[Layout]) -> None:
        """Each split comes with its repeats, its gap and the layout that it keeps. Of equals, the first wins."""
        unlike = self.unlikeness(splits)
        for row in np.lexsort((gaps, unlike, repeats)):
            if_unused = Merit(False, int(repeats[row]), float(unlike[row]), int(gaps[row]))
            if self.merit and self.merit <= if_unused:
                return
            fingerprint = self._print(splits[row])
            merit = if_unused._replace(used=fingerprint in self._used)
            if fingerprint not in self._shown and (self.merit is None or merit < self.merit):
                self.merit, self.team_of, self.layout = merit, splits[row].tolist(), layouts[row]

    def _print(self, team_of: Ints) -> bytes:
        """The same for splits that differ only in how the teams are numbered."""
        _, firsts, teams = np.unique(team_of, return_index=True, return_inverse=True)
        return firsts[teams].tobytes()

    def _print_of_key(self, teams: Iterable[Iterable[int]]) -> bytes:
        team_of = np.zeros_like(self.weights)
        for number, team in enumerate(teams):
            team_of[list(team)] = number
        return self._print(team_of)
