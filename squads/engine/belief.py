"""The learner's arithmetic: a joint normal distribution over strengths, and what a batch of games does to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from squads.engine.odds import win_odds
from squads.engine.priors import Prior, head_prior

Floats = NDArray[np.float64]

# The side advantage and the worth of an extra head are learned like two more players, who come before the rest.
SIDE, HEAD, FIRST_PLAYER = range(3)
SIDE_SD = 0.2
# Players change: each game that one plays adds this much to the variance of their strength.
DRIFT_VARIANCE = 0.0002
# Ranks or ratings may count for more or less in a league than is assumed, by about this fraction. Even teams say
# little about it, so with more freedom luck alone would stretch or flatten the ranks.
PRIOR_SCALE_SD = 0.15
# From this many players on, the covariance takes most of the time and memory, and is kept in single precision.
CROWD = 700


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
            shared[FIRST_PLAYER:] = PRIOR_SCALE_SD * (mean[FIRST_PLAYER:] - mean[FIRST_PLAYER:].mean())
        own = np.square([prior.sd for prior in everyone])
        column: NDArray[np.floating] = shared.astype(np.float32) if len(priors) >= CROWD else shared
        covariance = np.outer(column, column)
        np.fill_diagonal(covariance, np.square(shared) + own)
        return cls(mean, covariance)

    def after(self, weights: Floats, outcomes: Sequence[float]) -> tuple["Belief", Lesson]:
        """Learn from games in turn. A game's row of `weights` times the strengths is team A's lead in it.

        Each game takes one outer product off the covariance. Together they are one matrix product, which is quicker.
        """
        is_playing = weights != 0
        involved = np.flatnonzero(is_playing.any(axis=0))
        drift = np.cumsum(DRIFT_VARIANCE * is_playing, axis=0)
        drift[:, :FIRST_PLAYER] = 0
        with_strengths = self._with_strengths(weights, involved) + weights * drift
        with_leads = with_strengths[:, involved] @ weights[:, involved].T
        table = np.hstack([with_leads, with_strengths])
        odds, steps, gains = _learn_in_turn(table, (weights @ self.mean).tolist(), outcomes)

        directions = table[:, len(outcomes) :]
        certainty = directions * np.sqrt(gains)[:, None]
        means = self.mean + np.cumsum(directions * steps[:, None], axis=0)
        variances = self.covariance.diagonal() + drift - np.cumsum(np.square(certainty), axis=0)
        factor = certainty.astype(self.covariance.dtype, copy=False)
        covariance = factor.T @ factor
        np.subtract(self.covariance, covariance, out=covariance)
        np.fill_diagonal(covariance, variances[-1])
        return Belief(means[-1].copy(), covariance), Lesson(odds, means, variances)

    def _with_strengths(self, weights: Floats, involved: NDArray[np.intp]) -> Floats:
        """The covariance of each game's lead with each strength. In a crowd, few of a batch's players are in a game."""
        if len(involved) < CROWD:
            return weights[:, involved] @ self.covariance[involved]
        seated = map(np.flatnonzero, weights != 0)
        return np.array([row[seats] @ self.covariance[seats] for row, seats in zip(weights, seated, strict=True)])


def _learn_in_turn(
    table: Floats, leads: Sequence[float], outcomes: Sequence[float]
) -> tuple[list[float], Floats, Floats]:
    """Row n of the table is the covariance of game n's lead with each game's lead, and then with each strength.

    It is corrected in place for the games before n. The mean then moves by the row times the game's step, and the
    covariance loses the row's outer product times the game's gain. Returns the odds, the steps and the gains.
    """
    all_odds, steps, gains = [], np.empty(len(table)), np.empty(len(table))
    for game, (row, lead, outcome) in enumerate(zip(table, leads, outcomes, strict=True)):
        with_earlier = table[:game, game]
        row -= (with_earlier * gains[:game]).dot(table[:game])
        variance = row.item(game)
        odds = win_odds(lead + float(with_earlier.dot(steps[:game])), variance)
        all_odds.append(odds)
        # One Newton step on the log-likelihood of the result, as in a Kalman filter.
        information = odds * (1 - odds)
        damping = 1 + information * variance
        steps[game], gains[game] = (outcome - odds) / damping, information / damping
    return all_odds, steps, gains
