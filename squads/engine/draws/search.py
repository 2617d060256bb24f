"""The order of the searches: quick ones, then an exact one if it may finish, then fresh starts."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from .annealing import anneal
from .bounds import Bound, bound_of
from .budget import Budget, TooManyError
from .conflicts import Option
from .dealing import deal_by_strength
from .exchange import Exchange
from .halves import MAX_UNITS, Halves
from .many_teams import search_many_teams
from .pairs import best_pairs
from .peeling import can_peel, peel
from .placement import place
from .problem import Best, Problem, Split
from .two_teams import search_two_teams
from .windows import search_windows

ALWAYS_EXACT = 24  # up to so many people the exact search may take every step
QUICKLY_EXACT = 40  # and up to so many it is quicker than a long exchange search
PARTLY_EXACT = 96  # up to so many people in threes gain from an exact search of most of their teams
# Rounds without progress before an exchange search gives way.
BRIEF_PATIENCE, FIRST_PATIENCE, RESTART_PATIENCE = 4, 30, 40
ROOMY_SIZE, ROOMY_PATIENCE = 5, 40_000  # further rounds, times people
TWO_TEAM_ROWS, MANY_TEAM_ROWS = 2**20, 2**17  # the longest list of half-teams: 2**20 is any 40 people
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
        before = self.best.gap
        if not self.option.layout.units and can_peel(self.problem) and not self.bound.wide:
            peel(self.problem, self.bound, floor, self.best, self.random, budget)
        if self.best.gap > floor:
            start = self.best.teams if self.best.gap < before else self._first_split(budget)
            self.exchange_from(start, floor, self._first_patience(floor), budget)
        if self.best.gap > floor:
            with suppress(TooManyError):
                floor = self._exactly(floor, budget)
        while self.best.gap > floor and budget.left > 0:
            if self._suits_a_part():
                self._exactly_in_part(floor, budget)
            if self.best.gap <= floor:
                break
            # Exchanges cannot move a large block, so each start seats the ruled people afresh.
            placement = place(self.option.layout, self.problem.sizes, self.random, budget.part(budget.left // 4))
            seating = placement.filled(self.problem.sizes, self.random) if placement.complete else self.option.teams
            budget.spend(DEAL_STEPS + PLAYER_STEPS * len(self.problem.weights))
            for teams in anneal(self.problem, self.option.layout, seating, self.random, budget.part(budget.left // 2)):
                self.exchange_from(teams, floor, RESTART_PATIENCE, budget)
        return min(floor, self.best.gap)

    def exchange_from(self, teams: Split, goal: int, patience: int, budget: Budget) -> None:
        self.best.offer(teams, self.problem.gap(teams))
        if self.best.gap > goal and budget.left > 0 and patience:
            exchange = Exchange(self.problem, self.option.layout, teams, self.random)
            exchange.improve(self.bound, goal, self.best, patience, budget)

    def _first_patience(self, floor: int) -> int:
        """In roomy teams the last errors do meet in the end, sooner than a fresh start would get as far."""
        people = len(self.problem.weights)
        if people <= QUICKLY_EXACT:
            # Exchanges aim at the bound, so they are of little use in matching a gap that is known to be wider.
            is_narrow = self.problem.sizes[0] <= 3 or self.bound.gap < floor == self.best.gap - 1
            few_teams_to_list = self.problem.is_coarse and is_narrow and not self.best.shown
            return 0 if few_teams_to_list else BRIEF_PATIENCE
        return FIRST_PATIENCE + (ROOMY_PATIENCE // people if self.problem.sizes[-1] >= ROOMY_SIZE else 0)

    def _first_split(self, budget: Budget) -> Split:
        problem, layout, people = self.problem, self.option.layout, len(self.problem.weights)
        budget.spend(DEAL_STEPS + PLAYER_STEPS * people)
        if problem.sizes[0] <= 2 and not layout.units:
            return best_pairs(problem, self.random.sample(range(people), people))
        return deal_by_strength(problem, layout, self.option.teams, bool(self.best.shown), self.random)

    def _suits_a_part(self) -> bool:
        is_free = not self.option.layout.units and not self.best.shown
        return is_free and set(self.problem.sizes) == {3} and MAX_UNITS < len(self.problem.weights) <= PARTLY_EXACT

    def _exactly_in_part(self, floor: int, budget: Budget) -> None:
        """Set aside the teams nearest the mean, and search as many others as can be listed. This proves nothing."""
        weights, mean = self.problem.weights, self.problem.total / len(self.problem.sizes)
        teams = sorted(self.best.teams, key=lambda team: -abs(sum(weights[person] for person in team) - mean))
        count = MAX_UNITS // 3
        people = [person for team in teams[:count] for person in team]
        part = replace(self.problem, weights=[weights[person] for person in people], sizes=self.problem.sizes[:count])
        search = replace(self, problem=part, bound=bound_of(part), best=Best(self.best.gap))
        with suppress(TooManyError):
            search._exactly(max(floor, search.bound.gap), budget)
        if search.best.teams:
            split = [[people[place] for place in team] for team in search.best.teams] + teams[count:]
            self.best.offer(split, self.problem.gap(split))

    def _exactly(self, floor: int, budget: Budget) -> int:
        two_teams = len(self.problem.sizes) == 2
        if not two_teams and len(self.problem.weights) > ALWAYS_EXACT:
            # Keep steps for fresh starts, fewer where the exact search is likely to finish.
            budget = budget.part(budget.left * (2 if self.problem.is_coarse else 1) // 3)
        most_rows = TWO_TEAM_ROWS if two_teams else MANY_TEAM_ROWS
        halves = Halves(self.problem, self.option.layout, not self.best.shown, most_rows, self.random, budget)
        if two_teams:
            return search_two_teams(halves, floor, self.best)
        search = search_windows if self.problem.is_coarse and not self.problem.is_clustered else search_many_teams
        return search(halves, self.bound, floor, self.best)
