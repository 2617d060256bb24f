"""Whose turn it is to sit out. Players go by id."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any


@dataclass(frozen=True)
class PastTurn:
    playing: frozenset[int]
    resting: frozenset[int]


@dataclass(frozen=True)
class Turn:
    """Any choice of `open_rests` among `either` keeps the rotation fair."""

    playing: frozenset[int]
    resting: frozenset[int]
    either: frozenset[int] = frozenset()
    open_rests: int = 0

    @property
    def candidates(self) -> frozenset[int]:
        return self.playing | self.either

    def decided_by(self, places: Mapping[int, Any]) -> "Turn":
        """The lowest places take the open rests. Only a tie leaves any of them open."""
        if not self.open_rests:
            return Turn(self.candidates, self.resting)
        last_to_rest = sorted(places[player] for player in self.either)[self.open_rests - 1]
        playing = frozenset(player for player in self.either if places[player] > last_to_rest)
        if len(self.either) - len(playing) == self.open_rests:
            return Turn(self.playing | playing, self.resting | (self.either - playing))
        resting = frozenset(player for player in self.either if places[player] < last_to_rest)
        undecided = self.either - playing - resting
        return Turn(self.playing | playing, self.resting | resting, undecided, self.open_rests - len(resting))

    def narrowed(self, most: int, seed: int) -> "Turn":
        """With `most` candidates at most, which is no fewer than the seats. The others sit out by lot."""
        extra = max(0, len(self.candidates) - most)
        benched = frozenset(Random(seed).sample(sorted(self.either), extra))
        return Turn(self.playing, self.resting | benched, self.either - benched, self.open_rests - extra)


class Rotation:
    """The queue for the bench after these games.

    Everyone has a count of turns. A rest adds one. Whoever joins starts level with those who are due to sit, and
    whoever is away keeps up with them by one turn a game at most, so neither owes rests nor can dodge one.
    """

    def __init__(self, games: Sequence[PastTurn]) -> None:
        self.rests = Counter(player for game in games for player in game.resting)
        self._just_rested = games[-1].resting if games else frozenset()
        self._turns: dict[int, int] = {}
        for game in games:
            self._count(game)

    def turn(self, present: Collection[int], seats: int, volunteers: Collection[int] = ()) -> Turn:
        """Who takes the seats, of which there are no more than people present."""
        places = {player: self._place(player, player in volunteers) for player in present}
        return Turn(frozenset(), frozenset(), frozenset(present), len(present) - seats).decided_by(places)

    def _place(self, player: int, volunteers: bool) -> tuple[int, ...]:
        """The lowest sits out first."""
        is_new = player not in self._turns
        return not volunteers, is_new, self.rests[player] > 0, self._turns.get(player, 0), player in self._just_rested

    def _count(self, game: PastTurn) -> None:
        turns, here = self._turns, game.playing | game.resting
        due = min((turns[player] for player in here if player in turns), default=0)
        for player in here:
            turns[player] = turns.get(player, due) + (player in game.resting)
        due = min((turns[player] for player in here), default=0)
        for player in turns.keys() - here:
            turns[player] += turns[player] < due
