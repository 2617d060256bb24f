"""The rounds as they stand during the search, and what any swap of two people would cost."""

from typing import Literal, NamedTuple

import numpy as np

from .history import odd_size
from .rules import Flags, Floats, Ints, Quotas

# A breach of a rule outweighs any meetings, and a meeting outweighs any turns in a team of the odd size.
BREACH, MEETING = 2.0**32, 2.0**11

Aim = Literal["rules", "repeats", "balance"]


class Score(NamedTuple):
    breaches: int
    repeats: int
    squares: int  # of each pair's meetings
    odd_squares: int  # of each person's turns in a team of the odd size


class Schedule:
    """`seats[round, team]` lists a team. An empty seat holds the number of people, which is nobody's index."""

    def __init__(self, seats: Ints, met: Ints, odd_turns: Ints, quotas: Quotas) -> None:
        self.seats, self.quotas = seats.copy(), quotas
        self.rounds, self.people = len(seats), len(met)
        self.sizes = (seats < self.people).sum(axis=2)
        self.is_odd = (self.sizes == odd_size(self.sizes[0].tolist())).astype(np.int64)
        self.counted = np.pad(quotas.block[:, None] != quotas.block, (0, 1)).astype(np.int16)
        self.met = np.pad(met, (0, 1)).astype(np.int16) * self.counted
        self.team_of = np.full((self.rounds, self.people), -1)
        for number, teams in enumerate(seats):
            team, place = np.nonzero(teams < self.people)
            self.team_of[number, teams[team, place]] = team
            self.met[teams[:, :, None], teams[:, None]] += self.counted[teams[:, :, None], teams[:, None]]
        self.playing = self.team_of >= 0
        self.odd_turns = odd_turns + (np.take_along_axis(self.is_odd, self.team_of, 1) * self.playing).sum(axis=0)
        self.counts = np.stack([quotas.covers[teams].sum(axis=1) for teams in seats])
        self.breaches = quotas.breaches(self.counts, np.arange(self.rounds)).sum(axis=2)
        self.has_odd_teams = bool(self.is_odd.any())

    def score(self) -> Score:
        repeats = int(self.met.sum()) - int(np.count_nonzero(self.met))
        squares = int(np.square(self.met, dtype=np.int32).sum())
        return Score(int(self.breaches.sum()), repeats // 2, squares // 2, int(self.odd_turns @ self.odd_turns))

    def swap(self, number: int, one: int, other: int) -> None:
        first, second = self.team_of[number, one], self.team_of[number, other]
        for team, leaver, joiner in ((first, one, other), (second, other, one)):
            mates = self.seats[number, team]
            self.met[leaver, mates] -= self.counted[leaver, mates]
            mates[mates == leaver] = joiner
            self.met[joiner, mates] += self.counted[joiner, mates]
            self.met[:, leaver], self.met[:, joiner] = self.met[leaver], self.met[joiner]
            self.team_of[number, joiner] = team
            self.odd_turns[leaver] -= self.is_odd[number, team]
            self.odd_turns[joiner] += self.is_odd[number, team]
        if self.quotas.count:
            change = self.quotas.covers[other] - self.quotas.covers[one]
            self.counts[number, first] += change
            self.counts[number, second] -= change
            self.breaches[number] = self.quotas.breaches(self.counts[number], np.array([number])).sum(axis=(0, 2))

    def swap_costs(self, rounds: Ints, limit: int, random: np.random.Generator, aim: Aim) -> tuple[Ints, Ints, Floats]:
        """Up to `limit` rows of a round, a mover and the cost of swapping them with each person.

        The movers are those whose move could serve the `aim`.
        """
        team_of, everyone, places = self.team_of[rounds], np.arange(self.people), np.arange(len(rounds))[:, None]
        known = self.met[self.seats[rounds]].sum(axis=2, dtype=np.int32)  # [round, team, person]: meetings with it
        mates = self.sizes[rounds][places, team_of] - 1
        if self.quotas.count:
            mates = self.counted[self.seats[rounds]].sum(axis=2, dtype=np.int32)[places, team_of, everyone]
        repeated = known[places, team_of, everyone] - mates
        wanted = self.playing[rounds] & self._troubled(rounds, repeated > 0, aim)
        place, movers = np.nonzero(wanted)
        if len(movers) > limit:
            chosen = random.permutation(len(movers))[:limit]
            place, movers = place[chosen], movers[chosen]
        numbers, theirs, mine = rounds[place], team_of[place], team_of[place, movers]
        joined = known[place[:, None], theirs, movers[:, None]] + known[place, mine, :-1] - 2 * self.met[movers, :-1]
        costs = MEETING * (joined - repeated[place] - repeated[place, movers][:, None])
        if self.has_odd_teams:
            change = self.is_odd[numbers[:, None], theirs] - self.is_odd[numbers, mine][:, None]
            costs += change * (self.odd_turns[movers, None] - self.odd_turns + change)
        if self.quotas.count:
            for number in set(numbers.tolist()):
                rows = numbers == number
                changes = self.quotas.swap_changes(self.counts[number], number, self.team_of[number], movers[rows])
                costs[rows] += BREACH * changes
        costs[(theirs == mine[:, None]) | (theirs < 0)] = np.inf
        return numbers, movers, costs

    def _troubled(self, rounds: Ints, repeating: Flags, aim: Aim) -> Flags:
        if aim == "balance":
            return np.ones_like(repeating)
        if aim == "rules":
            broken = self.quotas.breaches(self.counts[rounds], rounds).any(axis=1)
            return np.asarray(np.einsum("rj,pj->rp", broken, self.quotas.covers[:-1]) > 0)
        if self.has_odd_teams and not repeating.any():
            repeating |= (self.odd_turns > self.odd_turns.min() + 1) & (
                self.is_odd[rounds[:, None], self.team_of[rounds]] > 0
            )
        return repeating

    def step_work(self, rounds: int, movers: int) -> int:
        """The work of costing swaps and making one, in units of a few hundred array cells."""
        people, rules = self.people, self.quotas.count
        work = 110 + people * ((rounds + 2) * people // 6 + 4 * movers) // 150
        if rules:
            work += rounds * (70 + rules * people // 40) + rules * people * movers // 400
        return work
