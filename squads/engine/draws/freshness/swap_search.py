"""A fresh split of a large draw, by simulated annealing on swaps that stay even. This proves nothing.

Each step picks one person, and works out at once what swapping with each other player would do. Most steps swap
nobody, so what was worked out is kept until one does.
"""

from functools import cache
from random import Random

import numpy as np
from numpy.random import default_rng

from squads.engine.draws.budget import Budget
from squads.engine.draws.problem import NO_GAP, Ints
from squads.engine.draws.rules.conflicts import Option
from squads.engine.draws.rules.constraints import team_numbers
from squads.engine.draws.rules.headcounts import Headcounts

from .ranking import Freshest

FIRST_HEAT, LAST_HEAT = 1.0, 0.1  # in repeats
TRIES = 8  # swaps looked at before a person stays put for the rules' sake
SWAP_STEPS, PLAYERS_PER_STEP = 100, 100


class SwapSearch:
    def __init__(self, freshest: Freshest, start: Option, random: Random) -> None:
        self.freshest, self.layout, self.history = freshest, start.layout, freshest.history
        self.noise = default_rng(random.getrandbits(64))
        self.headcounts = Headcounts(start.layout, start.teams)
        self.team_of = np.array(team_numbers(start.teams))
        self.factors = np.array([freshest.problem.factor(len(team)) for team in start.teams])
        self.values = np.array([freshest.weights[team].sum() for team in start.teams]) * self.factors
        self.met = self.history.with_own_team(self.team_of)
        self.movable = np.array([person not in start.layout.block_of for person in range(len(self.team_of))])
        self.meetings_of = cache(lambda person: freshest.history.meetings([person]))
        self.known_swaps: dict[int, tuple[Ints, Ints]] = {}

    def run(self, budget: Budget) -> None:
        """Offer the start, and every split met on the way."""
        met_on_the_way = [self._now()]
        cost = SWAP_STEPS + (self.history.teams.size + 20 * len(self.team_of)) // PLAYERS_PER_STEP
        swaps = max(budget.left // cost, 0)
        # With fewer swaps than people there is no time to undo a bad one.
        for heat in np.geomspace(FIRST_HEAT if swaps > len(self.team_of) else LAST_HEAT, LAST_HEAT, swaps):
            budget.spend(cost)
            repeating = (self.movable & (self.met > 0)).nonzero()[0]
            if not len(repeating):
                break
            if self._move(int(repeating[self.noise.integers(len(repeating))]), heat):
                met_on_the_way.append(self._now())
        splits, repeats, values = map(np.array, zip(*met_on_the_way, strict=True))
        self.freshest.offer(splits, repeats, np.ptp(values, axis=1), [self.layout] * len(splits))

    def _now(self) -> tuple[Ints, int, Ints]:
        return self.team_of.copy(), int(self.met.sum()) // 2, self.values.copy()

    def _move(self, person: int, heat: float) -> bool:
        team_of, home = self.team_of, int(self.team_of[person])
        if person not in self.known_swaps:
            self.known_swaps[person] = self._even_swaps(person)
        partners, changes = self.known_swaps[person]
        costs = changes + heat * self.noise.logistic(size=len(partners))
        for place in costs.argsort()[:TRIES]:
            other = int(partners[place])
            if costs[place] > 0:
                break
            if self.headcounts.exchange(home, [person], int(team_of[other]), [other]):
                self._swap(person, other)
                return True
        return False

    def _even_swaps(self, person: int) -> tuple[Ints, Ints]:
        """Whom this person can swap with and leave the teams even, and how many repeats each swap would add."""
        team_of, at_home = self.team_of, self.team_of == self.team_of[person]
        partners = (self.movable & ~at_home & (self._gaps(person) <= self.freshest.limit)).nonzero()[0]
        if not len(partners):
            return partners, partners
        with_person, with_home = self.meetings_of(person), self.history.meetings(at_home.nonzero()[0])
        with_teams = np.bincount(team_of, with_person)
        changes = with_teams[team_of] + with_home - 2 * with_person - self.met - self.met[person]
        return partners, changes[partners]

    def _gaps(self, person: int) -> Ints:
        """The gap after swapping with each player of another team."""
        team_of, home = self.team_of, self.team_of[person]
        gained = self.freshest.weights - self.freshest.weights[person]
        here = self.values[home] + gained * self.factors[home]
        there = self.values[team_of] - gained * self.factors[team_of]
        if len(self.values) == 2:
            between: Ints = np.abs(here - there)
            return between
        highest, lowest = self._highest_other(self.values, home), -self._highest_other(-self.values, home)
        gaps: Ints = np.maximum(np.maximum(here, there), highest) - np.minimum(np.minimum(here, there), lowest)
        return gaps

    def _highest_other(self, values: Ints, home: int) -> Ints:
        """For each player, the highest value of a team that is neither theirs nor `home`."""
        values = values.copy()
        values[home] = -NO_GAP
        second, first = values.argpartition(-2)[-2:]
        highest: Ints = np.where(self.team_of == first, values[second], values[first])
        return highest

    def _swap(self, one: int, other: int) -> None:
        self.known_swaps.clear()
        for person, target in ((one, self.team_of[other]), (other, self.team_of[one])):
            source, meetings = self.team_of[person], self.meetings_of(person)
            self.met += meetings * (self.team_of == target) - meetings * (self.team_of == source)
            self.met[person] = meetings[self.team_of == target].sum()
            self.values[source] -= self.freshest.weights[person] * self.factors[source]
            self.values[target] += self.freshest.weights[person] * self.factors[target]
            self.team_of[person] = target
