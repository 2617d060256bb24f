"""Learns players' strengths from who won and how: a Bayesian logistic model, updated one game at a time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Generic, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from squads.engine.belief import CROWD, FIRST_PLAYER, HEAD, SIDE, Belief, Clue, Floats, Indexes
from squads.engine.margins import EDGE_NOISE, LEAD_NOISE, Margins
from squads.engine.odds import win_odds
from squads.engine.priors import Key, Prior, head_prior

REFERENCE_TEAM_SIZE = 5
CLUES_PER_BATCH = 48
# Each batch rewrites the whole covariance, so a league of thousands does better with fewer, longer ones.
MOST_LENGTHENINGS = 3
PACKED_MOMENT = np.dtype([("game", np.uint32), ("mean", np.float64), ("sd", np.float64)])


class Observation(Struct, Generic[Key], frozen=True):
    """Two teams with nobody in both. `outcome` is 1 if team A won, 0 if it lost and 0.5 for a tie.

    A larger team had everybody playing at once if `on_pitch`, and otherwise took turns. `margins` are learned from
    in place of the outcome.
    """

    team_a: Sequence[Key]
    team_b: Sequence[Key]
    outcome: float
    on_pitch: bool = False
    margins: Margins | None = None

    @property
    def clues(self) -> int:
        """How many steps it takes to learn."""
        return 1 + sum(map(len, self.margins.edges)) if self.margins else 1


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
        return len(self.packed) // PACKED_MOMENT.itemsize

    def __getitem__(self, index: int) -> Moment:
        return Moment._make(np.frombuffer(self.packed, PACKED_MOMENT).item(index))

    def __iter__(self) -> Iterator[Moment]:
        return map(Moment._make, np.frombuffer(self.packed, PACKED_MOMENT).tolist())

    def before(self, game: int) -> "History":
        count = np.frombuffer(self.packed, PACKED_MOMENT)["game"].searchsorted(game)
        return History(self.packed[: count * PACKED_MOMENT.itemsize])


@dataclass(frozen=True)
class Learned:
    """`mean` is the player's prior mean plus `offset`."""

    mean: float
    sd: float
    offset: float
    history: History


@dataclass(frozen=True)
class Checkpoint(Generic[Key]):
    """The belief after the last full batch, and the games since.

    Resuming starts here, so that its batches are those of a full replay and it rounds alike.
    """

    places: Mapping[Key, int]
    belief: Belief
    games_since: Sequence[Observation[Key]] = ()


@dataclass(frozen=True)
class Replay(Generic[Key]):
    """`odds` are team A's in each game, from the earlier games alone. `side` is team A's advantage in logits.

    `head` is what a player on the pitch counts for besides their strength.
    """

    odds: tuple[float, ...]
    players: Mapping[Key, Learned]
    side: float
    head: Prior
    checkpoint: Checkpoint[Key] = field(compare=False, repr=False)


def replay(games: Sequence[Observation[Key]], priors: Mapping[Key, Prior], sided: bool) -> Replay[Key]:
    """Predict each game and then learn from it. Everyone who plays needs a prior; who never plays keeps theirs.

    `sided` says that team A is always the same side, such as blue or home, whose advantage is then learned too.
    """
    keys = dict.fromkeys(_seated(games))
    places = {key: place for place, key in enumerate(keys, FIRST_PLAYER)}
    start = Checkpoint(places, Belief.starting_from([priors[key] for key in keys], sided))
    unplayed = {key: Learned(prior.mean, prior.sd, 0.0, History()) for key, prior in priors.items()}
    return resume(Replay((), unplayed, 0.0, head_prior(priors.values()), start), games, priors)


def resume(earlier: Replay[Key], games: Sequence[Observation[Key]], priors: Mapping[Key, Prior]) -> Replay[Key]:
    """Exactly what a replay of the earlier games and then these gives, if the priors are the same and nobody is new."""
    if not games:
        return earlier
    checkpoint = earlier.checkpoint
    places, belief, games = checkpoint.places, checkpoint.belief, [*checkpoint.games_since, *games]
    settled = len(earlier.odds) - len(checkpoint.games_since)
    odds, seats, moments = list(earlier.odds[:settled]), [], bytearray()
    length = CLUES_PER_BATCH * (1 + min(len(places) // CROWD, MOST_LENGTHENINGS))
    for batch, is_full in _batches(games, length):
        rows, columns, weights = _seating(batch, places)
        before, (belief, lesson) = belief, belief.after(*_clues(batch, places, weights))
        checkpoint = Checkpoint(places, belief) if is_full else Checkpoint(places, before, batch)
        seats.append(columns)
        moments += _packed(len(odds) + rows, lesson.means[rows, columns], lesson.variances[rows, columns])
        odds += lesson.odds

    added = _by_place(np.concatenate(seats), np.frombuffer(moments, PACKED_MOMENT))
    means, sds = belief.mean.tolist(), np.sqrt(belief.covariance.diagonal()).tolist()
    learned = dict(earlier.players)
    for key, place in places.items():
        history = learned[key].history
        if place in added:
            history = History(history.before(settled).packed + added[place])
        learned[key] = Learned(means[place], sds[place], means[place] - priors[key].mean, history)
    return Replay(tuple(odds), learned, means[SIDE], Prior(means[HEAD], sds[HEAD]), checkpoint)


def team_odds(team_a: Sequence[Prior | Learned], team_b: Sequence[Prior | Learned], head: Prior | None = None) -> float:
    """Team A's chance of winning, taking the beliefs as independent. With a `head`, everybody is on the pitch."""
    by_seat, heads = _weights(len(team_a), len(team_b), head is not None)
    seats = [*zip(by_seat, (*team_a, *team_b), strict=True), (heads, head or Prior())]
    lead = math.fsum(weight * player.mean for weight, player in seats)
    return win_odds(lead, math.fsum((weight * player.sd) ** 2 for weight, player in seats))


@lru_cache
def _weights(size_a: int, size_b: int, on_pitch: bool) -> tuple[Sequence[float], float]:
    """What each seat's strength, and the worth of a head, count for in team A's lead.

    Teams are compared by their totals on the pitch, and otherwise by their averages. Both are scaled so that games of
    any size are equally hard to call: in five against five every seat's weight is 1 or -1.
    """
    if on_pitch and size_a != size_b:
        weight = math.sqrt(2 * REFERENCE_TEAM_SIZE / (size_a + size_b))
        return [weight] * size_a + [-weight] * size_b, weight * (size_a - size_b)
    scale = math.sqrt(REFERENCE_TEAM_SIZE * (size_a + size_b) / 2)
    return [scale / size_a] * size_a + [-scale / size_b] * size_b, 0.0


def _batches(games: Sequence[Observation[Key]], length: int) -> Iterator[tuple[list[Observation[Key]], bool]]:
    """Each with whether it is full, which it is once its games have this many clues."""
    batch, clues = [], 0
    for game in games:
        batch.append(game)
        clues += game.clues
        if clues >= length:
            yield batch, True
            batch, clues = [], 0
    if batch:
        yield batch, False


def _seated(games: Sequence[Observation[Key]]) -> Iterator[Key]:
    return chain.from_iterable(team for game in games for team in (game.team_a, game.team_b))


def _seating(games: Sequence[Observation[Key]], places: Mapping[Key, int]) -> tuple[Indexes, Indexes, Floats]:
    """The row and column of every seat, and the weights: a row for each game, and a column for each place."""
    by_game, heads = zip(*(_weights(len(game.team_a), len(game.team_b), game.on_pitch) for game in games), strict=True)
    rows = np.repeat(np.arange(len(games)), [len(seats) for seats in by_game])
    columns = np.fromiter(map(places.__getitem__, _seated(games)), np.intp)
    weights = np.zeros((len(games), FIRST_PLAYER + len(places)))
    weights[:, SIDE], weights[:, HEAD] = 1, heads
    weights[rows, columns] = np.fromiter(chain.from_iterable(by_game), np.float64)
    return rows, columns, weights


def _clues(
    games: Sequence[Observation[Key]], places: Mapping[Key, int], leads: Floats
) -> tuple[Floats, list[Clue], Indexes]:
    """The games' clues with their rows of weights, and each game's first row, which is its row of `leads`."""
    weights = np.zeros((sum(game.clues for game in games), leads.shape[1]))
    clues: list[Clue] = []
    firsts = []
    for game in games:
        firsts.append(len(clues))
        if game.margins is None:
            clues.append(Clue(game.outcome))
            continue
        clues.append(Clue(game.margins.lead, LEAD_NOISE))
        for team, edges in zip((game.team_a, game.team_b), game.margins.edges, strict=True):
            if size := len(edges):
                weights[len(clues) : len(clues) + size, [places[key] for key in team]] = np.eye(size) - 1 / size
                clues += [Clue(edge, EDGE_NOISE) for edge in edges]
    weights[firsts] = leads
    return weights, clues, np.array(firsts)


def _packed(games: Indexes, means: Floats, variances: Floats) -> bytes:
    moments = np.empty(len(games), PACKED_MOMENT)
    moments["game"], moments["mean"], moments["sd"] = games, means, np.sqrt(variances)
    return moments.tobytes()


def _by_place(places: Indexes, moments: NDArray[np.void]) -> dict[int, bytes]:
    """Deal out moments to the places that they belong to, keeping their order."""
    shares = np.split(np.argsort(places, kind="stable"), np.bincount(places).cumsum())
    return {place: moments.take(share).tobytes() for place, share in enumerate(shares) if len(share)}
