"""Learns players' strengths from who won: a Bayesian logistic model, updated one game at a time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from struct import Struct
from typing import Generic, NamedTuple

import numpy as np
from numpy.typing import NDArray

from squads.engine.odds import win_odds
from squads.engine.priors import Key, Prior

Floats = NDArray[np.float64]

REFERENCE_TEAM_SIZE = 5
SIDE_SD = 0.2
# Players change: each game that one plays adds this much to the variance of their strength.
DRIFT_VARIANCE = 0.0002
# Ranks or ratings may count for more or less in a league than is assumed, by about this fraction. Even teams say
# little about it, so with more freedom luck alone would stretch or flatten the ranks.
PRIOR_SCALE_SD = 0.15
UPDATES_PER_BATCH = 64
PACKED_MOMENT = Struct("=Idd")
SIDE = 0  # The side advantage is learned like one more player, who is always in team A.


@dataclass(frozen=True)
class Game(Generic[Key]):
    """Two teams with nobody in both. `outcome` is 1 if team A won, 0 if it lost and 0.5 for a tie."""

    team_a: Sequence[Key]
    team_b: Sequence[Key]
    outcome: float


class Moment(NamedTuple):
    """A player's strength just after the game at this index."""

    game: int
    mean: float
    sd: float


@dataclass(frozen=True)
class History:
    """A player's moments, oldest first. A large league has tens of thousands, so they are kept packed."""

    packed: bytes = b""

    def __len__(self) -> int:
        return len(self.packed) // PACKED_MOMENT.size

    def __getitem__(self, index: int) -> Moment:
        return Moment._make(PACKED_MOMENT.unpack_from(self.packed, PACKED_MOMENT.size * range(len(self))[index]))

    def __iter__(self) -> Iterator[Moment]:
        return map(Moment._make, PACKED_MOMENT.iter_unpack(self.packed))


@dataclass(frozen=True)
class Learned:
    """`mean` is the player's prior mean plus `offset`."""

    mean: float
    sd: float
    offset: float
    history: History


@dataclass(frozen=True)
class Replay(Generic[Key]):
    """`odds` are team A's in each game, from the earlier games alone. `side` is team A's advantage in logits."""

    odds: tuple[float, ...]
    players: Mapping[Key, Learned]
    side: float
    places: Mapping[Key, int] = field(compare=False, repr=False)
    belief: "_Belief" = field(compare=False, repr=False)


def replay(games: Sequence[Game[Key]], priors: Mapping[Key, Prior], sided: bool) -> Replay[Key]:
    """Predict each game and then learn from it. Everyone who plays needs a prior; who never plays keeps theirs.

    `sided` says that team A is always the same side, such as blue or home, whose advantage is then learned too.
    """
    keys = list(dict.fromkeys(key for game in games for key in (*game.team_a, *game.team_b)))
    belief = _Belief([priors[key] for key in keys], side_sd=SIDE_SD if sided else 0.0)
    unplayed = {key: Learned(prior.mean, prior.sd, 0.0, History()) for key, prior in priors.items()}
    return resume(
        Replay((), unplayed, 0.0, {key: place for place, key in enumerate(keys, SIDE + 1)}, belief), games, priors
    )


def resume(earlier: Replay[Key], games: Sequence[Game[Key]], priors: Mapping[Key, Prior]) -> Replay[Key]:
    """Exactly what a replay of the earlier games and then these gives, if the priors are the same and nobody is new."""
    belief, places = deepcopy(earlier.belief), earlier.places
    histories = {key: bytearray(earlier.players[key].history.packed) for key in places}
    odds = list(earlier.odds)
    for index, game in enumerate(games, len(odds)):
        players = (*game.team_a, *game.team_b)
        seats = np.array([SIDE, *(places[key] for key in players)])
        weights = np.array([1.0, *_seat_weights(len(game.team_a), len(game.team_b))])
        odds.append(belief.predict_and_learn(seats, weights, game.outcome))
        for key, mean, sd in zip(players, *belief.marginals(seats[1:]), strict=True):
            histories[key] += PACKED_MOMENT.pack(index, mean, sd)

    learned = dict(earlier.players)
    for key, mean, sd in zip(places, *belief.marginals(np.arange(SIDE + 1, len(places) + 1)), strict=True):
        learned[key] = Learned(mean, sd, mean - priors[key].mean, History(bytes(histories[key])))
    return Replay(tuple(odds), learned, float(belief.mean[SIDE]), places, belief)


def team_odds(team_a: Sequence[Prior | Learned], team_b: Sequence[Prior | Learned], side: float = 0.0) -> float:
    """Team A's chance of winning, taking the beliefs about its players as independent."""
    seats = list(zip(_seat_weights(len(team_a), len(team_b)), (*team_a, *team_b), strict=True))
    lead = side + math.fsum(weight * player.mean for weight, player in seats)
    return win_odds(lead, math.fsum((weight * player.sd) ** 2 for weight, player in seats))


def _seat_weights(size_a: int, size_b: int) -> list[float]:
    """Teams are compared by their averages, scaled so that games of any size are equally hard to call.

    In five against five every weight is 1 or -1, and the lead is the difference of the totals.
    """
    scale = math.sqrt(REFERENCE_TEAM_SIZE * (size_a + size_b) / 2)
    return [scale / size_a] * size_a + [-scale / size_b] * size_b


class _Belief:
    """A joint normal distribution over the side advantage and every strength.

    Each game takes one outer product off the covariance. Those are held back and applied in batches,
    as one matrix product, so that a game need not touch the whole matrix.
    """

    def __init__(self, priors: Sequence[Prior], side_sd: float) -> None:
        self.mean = np.array([0.0, *(prior.mean for prior in priors)])
        shared = np.zeros_like(self.mean)
        if priors:
            shared[1:] = PRIOR_SCALE_SD * (self.mean[1:] - self.mean[1:].mean())
        self._covariance = np.outer(shared, shared)
        self._variances[:] += np.square([side_sd, *(prior.sd for prior in priors)])
        self._held = np.zeros((UPDATES_PER_BATCH, len(self.mean)))
        self._held_count = 0

    @property
    def _variances(self) -> Floats:
        """A writable view of the diagonal."""
        return self._covariance.reshape(-1)[:: len(self.mean) + 1]

    def predict_and_learn(self, seats: NDArray[np.intp], weights: Floats, outcome: float) -> float:
        self._variances[seats[1:]] += DRIFT_VARIANCE
        held = self._held[: self._held_count]
        with_lead = weights @ self._covariance[seats] - (held[:, seats] @ weights) @ held
        variance = float(with_lead[seats] @ weights)
        odds = win_odds(float(self.mean[seats] @ weights), variance)

        # One Newton step on the log-likelihood of the result, as in a Kalman filter.
        information = odds * (1 - odds)
        damping = 1 + information * variance
        self.mean += with_lead * ((outcome - odds) / damping)
        self._hold(with_lead * math.sqrt(information / damping))
        return odds

    def marginals(self, seats: NDArray[np.intp]) -> tuple[list[float], list[float]]:
        """The means and standard deviations of these seats."""
        variances = self._variances[seats] - np.square(self._held[: self._held_count, seats]).sum(axis=0)
        return self.mean[seats].tolist(), np.sqrt(variances).tolist()

    def _hold(self, update: Floats) -> None:
        self._held[self._held_count] = update
        self._held_count += 1
        if self._held_count == UPDATES_PER_BATCH:
            self._covariance -= self._held.T.copy() @ self._held  # Without the copy NumPy takes a slower path.
            self._held_count = 0
