"""The learner's arithmetic: a joint normal distribution over strengths, and what a batch of games does to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from squads.engine.odds import win_odds
from squads.engine.priors import Prior, head_prior

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

# The side advantage and the worth of an extra head are learned like two more players, who come before the rest.
SIDE, HEAD, FIRST_PLAYER = range(3)
SIDE_SD = 0.2
# Players change: each game that one plays adds this much to the variance of their strength.
DRIFT_VARIANCE = 0.0002
# From this many players on, the covariance takes most of the time and memory, and is kept in single precision.
CROWD = 700


class Clue(NamedTuple):
    """Something seen of a weighted sum of strengths: the sum itself to within `noise`, or with none, a game's outcome.

    Each game's first clue is about team A's lead.
    """

    value: float
    noise: float | None = None


class Lesson(NamedTuple):
    """For each game of a batch, team A's odds just before it and a row of everyone's strengths just after it."""

    odds: list[float]
    means: Floats
    variances: Floats


@dataclass(frozen=True, eq=False)
class Belief:
    mean: Floats
    covariance: NDArray[np.floating]

    @classmethod
    def starting_from(cls, priors: Sequence[Prior], sided: bool) -> Self:
        everyone = [Prior(0.0, SIDE_SD if sided else 0.0), head_prior(priors), *priors]
        mean = np.array([prior.mean for prior in everyone])
        shared = np.zeros_like(mean)
        if priors:
            from_average = mean[FIRST_PLAYER:] - mean[FIRST_PLAYER:].mean()
            shared[FIRST_PLAYER:] = from_average * [prior.scale_sd for prior in priors]
        own = np.square([prior.sd for prior in everyone])
        column: NDArray[np.floating] = shared.astype(np.float32) if len(priors) >= CROWD else shared
        covariance = np.outer(column, column)
        np.fill_diagonal(covariance, np.square(shared) + own)
        return cls(mean, covariance)

    def after(self, weights: Floats, clues: Sequence[Clue], firsts: Indexes) -> tuple["Belief", Lesson]:
        """Learn from clues in turn. Each has a row of `weights`, and `firsts` are the rows at which games begin.

        Each clue takes one outer product off the covariance. Together they are one matrix product, which is quicker.
        """
        is_playing = weights != 0
        involved = np.flatnonzero(is_playing.any(axis=0))
        drift = np.zeros_like(weights)
        drift[firsts, FIRST_PLAYER:] = DRIFT_VARIANCE * is_playing[firsts, FIRST_PLAYER:]
        drift = drift.cumsum(axis=0)
        with_strengths = self._with_strengths(weights, involved) + weights * drift
        with_leads = with_strengths[:, involved] @ weights[:, involved].T
        table = np.hstack([with_leads, with_strengths])
        odds, steps, gains = _learn_in_turn(table, (weights @ self.mean).tolist(), clues)

        directions = table[:, len(clues) :]
        certainty = directions * np.sqrt(gains)[:, None]
        means = self.mean + np.cumsum(directions * steps[:, None], axis=0)
        variances = self.covariance.diagonal() + drift - np.cumsum(np.square(certainty), axis=0)
        factor = certainty.astype(self.covariance.dtype, copy=False)
        covariance = factor.T @ factor
        np.subtract(self.covariance, covariance, out=covariance)
        np.fill_diagonal(covariance, variances[-1])
        lasts = np.append(firsts[1:], len(clues)) - 1
        lesson = Lesson(np.take(odds, firsts).tolist(), means[lasts], variances[lasts])
        return Belief(means[-1].copy(), covariance), lesson

    def _with_strengths(self, weights: Floats, involved: Indexes) -> Floats:
        """The covariance of each clue's sum with each strength. In a crowd, few of a batch's players are in a game."""
        if len(involved) < CROWD:
            return weights[:, involved] @ self.covariance[involved]
        seated = map(np.flatnonzero, weights != 0)
        return np.array([row[seats] @ self.covariance[seats] for row, seats in zip(weights, seated, strict=True)])


def _learn_in_turn(table: Floats, sums: Sequence[float], clues: Sequence[Clue]) -> tuple[list[float], Floats, Floats]:
    """Row n of the table is the covariance of clue n's sum with each clue's sum, and then with each strength.

    It is corrected in place for the clues before n. The mean then moves by the row times the clue's step, and the
    covariance loses the row's outer product times the clue's gain. Returns the odds, the steps and the gains.
    """
    all_odds, steps, gains = [], np.empty(len(table)), np.empty(len(table))
    for number, (row, at_start, (value, noise)) in enumerate(zip(table, sums, clues, strict=True)):
        with_earlier = table[:number, number]
        row -= (with_earlier * gains[:number]).dot(table[:number])
        expected, variance = at_start + float(with_earlier.dot(steps[:number])), row.item(number)
        odds = win_odds(expected, variance)
        all_odds.append(odds)
        # One Newton step on the log-likelihood of the clue, as in a Kalman filter.
        if noise is None:
            slope, information = value - odds, odds * (1 - odds)
        else:
            slope, information = (value - expected) / noise**2, 1 / noise**2
        damping = 1 + information * variance
        steps[number], gains[number] = slope / damping, information / damping
    return all_odds, steps, gains
