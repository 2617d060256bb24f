"""The order of the searches: quick ones, then an exact one if it may finish, then fresh starts."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from statistics import fmean

from .budget import Budget, TooManyError
from .exact.bounds import Bound, bound_of
from .exact.branch_and_bound import search_many_teams
from .exact.iterative_deepening import search_windows
from .exact.meet_in_the_middle import MAX_UNITS, TeamTable
from .exact.pairing import best_pairs
from .exact.subset_sum import search_two_teams
from .heuristics.annealing import anneal
from .heuristics.greedy import deal_by_strength
from .heuristics.local_search import Exchange
from .problem import Best, Problem, Split
from .rules.backtracking import place
from .rules.conflicts import Option

ALWAYS_EXACT = 24  # up to so many people the exact search may take every step
QUICKLY_EXACT = 40  # and up to so many it is quicker than a long exchange search
# Rounds without progress before an exchange search gives way.
BRIEF_PATIENCE, FIRST_PATIENCE, RESTART_PATIENCE = 4, 30, 40
ROOMY_SIZE, ROOMY_PATIENCE = 5, 40_000  # further rounds, times people
TWO_TEAM_ROWS, MANY_TEAM_ROWS = 2**20, 2**17  # the longest list of half-teams: 2**20 is any 40 people
MOST_FOR_PARTS, SIZES_FOR_PARTS = 96, ({3}, {4})
PART_STEPS, PART_AIM = 240_000, (0.5, 0.9)  # the aim is a share of the part's gap
DEAL_STEPS, PLAYER_STEPS = 100, 3


@dataclass(frozen=True, slots=True)
class Search:
    """Improves `best` within one option's rules."""

    problem: Problem
    bound: Bound
    option: Option
    best: Best
    random: Random

    def run(self, floor: int, budget: Budget) -> int:
        """Search until the gap is down to `floor`, and return a proven lower bound for splits not yet shown."""
        if self.best.gap > floor:
            self.exchange_from(self._first_split(budget), floor, self._first_patience(), budget)
        if self.best.gap > floor:
            with suppress(TooManyError):
                floor = self._exactly(floor, budget)
        if self.best.gap > floor and self.best.teams and self._is_just_too_large():
            self._start_afresh(floor, budget.part(budget.left * 2 // 5))
            self._in_parts(floor, budget)
        self._start_afresh(floor, budget)
        return min(floor, self.best.gap)

    def exchange_from(self, teams: Split, goal: int, patience: int, budget: Budget) -> None:
        self.best.offer(teams, self.problem.gap(teams))
        if self.best.gap > goal and budget.left > 0:
            exchange = Exchange(self.problem, self.option.layout, teams, self.random)
            exchange.improve(self.bound, goal, self.best, patience, budget)

    def _first_patience(self) -> int:
        """In roomy teams the last errors do meet in the end, sooner than a fresh start would get as far."""
        people = len(self.problem.weights)
        if people <= QUICKLY_EXACT:
            return BRIEF_PATIENCE
        return FIRST_PATIENCE + (ROOMY_PATIENCE // people if self.problem.sizes[-1] >= ROOMY_SIZE else 0)

    def _first_split(self, budget: Budget) -> Split:
        problem, layout, people = self.problem, self.option.layout, len(self.problem.weights)
        budget.spend(DEAL_STEPS + PLAYER_STEPS * people)
        if problem.sizes[0] <= 2 and not layout.units:
            return best_pairs(problem, self.random.sample(range(people), people))
        return deal_by_strength(problem, layout, self.option.teams, bool(self.best.shown), self.random)

    def _exactly(self, floor: int, budget: Budget) -> int:
        two_teams = len(self.problem.sizes) == 2
        if not two_teams and len(self.problem.weights) > ALWAYS_EXACT:
            # Keep steps for fresh starts, fewer where the exact search is likely to finish.
            budget = budget.part(budget.left * (2 if self.problem.is_coarse else 1) // 3)
        most_rows = TWO_TEAM_ROWS if two_teams else MANY_TEAM_ROWS
        table = TeamTable(self.problem, self.option.layout, not self.best.shown, most_rows, self.random, budget)
        if two_teams:
            return search_two_teams(table, floor, self.best)
        search = search_windows if self.problem.is_coarse and not self.problem.is_clustered else search_many_teams
        return search(table, self.bound, floor, self.best)

    def _start_afresh(self, floor: int, budget: Budget) -> None:
        while self.best.gap > floor and budget.left > 0:
            # Exchanges cannot move a large block, so each start seats the ruled people afresh.
            placement = place(self.option.layout, self.problem.sizes, self.random, budget.part(budget.left // 4))
            seating = placement.filled(self.problem.sizes, self.random) if placement.complete else self.option.teams
            budget.spend(DEAL_STEPS + PLAYER_STEPS * len(self.problem.weights))
            for teams in anneal(self.problem, self.option.layout, seating, self.random, budget.part(budget.left // 2)):
                self.exchange_from(teams, floor, RESTART_PATIENCE, budget)

    def _is_just_too_large(self) -> bool:
        is_plain = not (self.option.layout.units or self.best.shown)
        has_small_teams = set(self.problem.sizes) in SIZES_FOR_PARTS
        return is_plain and has_small_teams and MAX_UNITS < len(self.problem.weights) <= MOST_FOR_PARTS

    def _in_parts(self, floor: int, budget: Budget) -> None:
        """Leave some middling teams be, and search exactly among as many others as fit. This proves nothing."""
        problem, teams, count = self.problem, self.best.teams, MAX_UNITS // self.problem.sizes[0]
        middle = fmean(map(problem.value, teams))
        while self.best.gap > floor and budget.spend(DEAL_STEPS + PLAYER_STEPS * len(problem.weights)):
            teams = sorted(teams, key=lambda team: -abs(problem.value(team) - middle) * self.random.uniform(1, 2))
            teams[:count] = self._closer(teams[:count], budget.part(PART_STEPS))
            self.best.offer(teams, problem.gap(teams))

    def _closer(self, teams: Split, budget: Budget) -> Split:
        """The same people in teams that are no further apart. A modest aim is reached far sooner than the best."""
        people, sizes = list(chain(*teams)), self.problem.sizes[: len(teams)]
        part = replace(self.problem, weights=[self.problem.weights[person] for person in people], sizes=sizes)
        search = replace(self, problem=part, bound=bound_of(part), best=Best(self.problem.gap(teams)))
        with suppress(TooManyError):
            search._exactly(max(search.bound.gap, int(search.best.gap * self.random.uniform(*PART_AIM))), budget)
        return [[people[place] for place in team] for team in search.best.teams] or teams
