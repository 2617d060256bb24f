"""Fill one team at a time with just the right total, for roomy teams with fine ratings. This proves nothing.

While many people are left, some two of them complete any team exactly. The last teams have no such choice, so the
most unusual people are used first. Those left are then alike: their totals lie close together, and among the teams
that they can form inside a narrow window there are usually some that cover them all. Every team gets one star,
once any outliers have had their pick of everybody.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import comb
from random import Random
from statistics import fmean

import numpy as np

from .bounds import Bound
from .budget import Budget, TooManyError
from .cover import cover_window
from .halves import Halves
from .layout import Layout
from .problem import NO_GAP, Best, Ints, Problem, Split, Window

# By size: teams enough to have many splits, and few enough to list their candidates quickly.
LAST_TEAMS = {5: 8, 6: 5, 7: 4, 8: 3, 9: 2, 10: 2, 11: 2, 12: 2}
MOST_PEOPLE = 2000  # the work grows with the square, and larger draws have exchanges to spare
BLUR = 0.05  # of the order, so that each attempt differs
REACH = 0.8  # how much of one person's distance from the mean each later one is trusted to make up
WIDENINGS = 3
MOST_ROWS = 2**16
ATTEMPT_STEPS, STEPS_PER_PERSON = 6000, 40
FAILURES = 2
OUTER_SHARE = 0.15  # an outlier's mates must average as far out as this share of the people
OUTLIER_CHOICES = 400
TEAM_STEPS, COVER_STEPS = 1000, 3000
NODE_STEPS, LOOKUPS_PER_STEP = 3, 12


def can_peel(problem: Problem) -> bool:
    """Coarse ratings are left to exchanges, which find exact totals there at once."""
    last = LAST_TEAMS.get(problem.sizes[-1], len(problem.sizes))
    return last < len(problem.sizes) and len(problem.weights) <= MOST_PEOPLE and not problem.is_coarse


def peel(problem: Problem, bound: Bound, floor: int, best: Best, random: Random, budget: Budget) -> None:
    """Improve `best` with about half of the budget. Failures are free, so that they never starve the other searches."""
    steps = ATTEMPT_STEPS + STEPS_PER_PERSON * len(problem.weights)
    reserve, failures = budget.left // 2, 0
    while best.gap > floor and budget.left > reserve and failures < FAILURES:
        attempt = Budget(steps)
        if _attempt(problem, random.choice(bound.windows), best, random, attempt):
            budget.spend(steps - attempt.left)
        else:
            failures += 1


def _attempt(problem: Problem, window: Window, best: Best, random: Random, budget: Budget) -> bool:
    """Whether `best` is now in or near the window."""
    weights = problem.weights
    ranked = sorted(random.sample(range(len(weights)), len(weights)), key=weights.__getitem__, reverse=True)
    last = LAST_TEAMS[problem.sizes[-1]]
    # The last teams have one of each size, so that their values are on the same scale as the whole draw's.
    first_sizes, last_sizes = problem.sizes[1 : 1 - last], problem.sizes[:1] + problem.sizes[1 - last :]
    peeled = []
    for size in first_sizes:
        if not (team := _outlier_team(weights, ranked, size, problem.totals_within(*window, size)[0], budget)):
            break
        peeled.append(team)
        ranked = [person for person in ranked if person not in team]
    first_sizes, teams = first_sizes[len(peeled) :], len(problem.sizes) - len(peeled)
    totals = _totals(problem, sum(weights[person] for person in ranked), window, first_sizes, last_sizes)
    stars, others = (_Pool(people, weights, random) for people in (ranked[:teams], ranked[teams:]))
    with suppress(TooManyError):
        for size, total in zip(first_sizes, totals, strict=True):
            star = stars.take(0)
            peeled.append([star, *others.take_worth(total - weights[star], size - 1, budget.part(TEAM_STEPS))])
        left = stars.people + others.people
        rest = replace(problem, weights=[weights[person] for person in left], sizes=last_sizes)
        halves = Halves(rest, Layout(spreads=[tuple(range(last))]), True, MOST_ROWS, random, budget)
        for extra in range(WIDENINGS + 1):
            margin = extra * problem.factor(problem.sizes[-1])
            if window[1] - window[0] + 2 * margin >= best.gap:
                return True
            if covered := _cover(halves, window[0] - margin, window[1] + margin):
                split = peeled + [[left[place] for place in team] for team in covered]
                best.offer(split, problem.gap(split))
                return True
    return False


def _outlier_team(weights: list[int], ranked: list[int], size: int, total: int, budget: Budget) -> list[int]:
    """If the strongest or the weakest needs mates from the far end, their team, as near this total as is found."""
    outer = int(OUTER_SHARE * len(ranked))
    if weights[ranked[0]] + (size - 1) * weights[ranked[~outer]] > total:
        outlier, *others = ranked
    elif weights[ranked[-1]] + (size - 1) * weights[ranked[outer]] < total:
        *others, outlier = ranked
    else:
        return []
    budget.spend(OUTLIER_CHOICES // 3 + len(others) // 4)
    total -= weights[outlier]
    others.sort(key=lambda other: abs(weights[other] * (size - 1) - total))
    # All mates but one are among the best suited, and the last is whoever makes up the difference best.
    offered, most = np.array([weights[other] for other in others]), _choices(size - 2)
    errors = abs(offered[most].sum(1, keepdims=True) + offered[:OUTLIER_CHOICES] - total)
    np.put_along_axis(errors, most, NO_GAP, axis=1)
    choice, last = divmod(int(errors.argmin()), errors.shape[1])
    return [outlier, *(others[place] for place in (*most[choice], last))]


@cache
def _choices(count: int) -> Ints:
    """Every way to choose so many of the first few places."""
    places = max(places for places in range(count, 4 * count + 4) if comb(places, count) <= OUTLIER_CHOICES)
    return np.array(list(combinations(range(places), count)))


def _totals(problem: Problem, total: int, window: Window, first: tuple[int, ...], last: tuple[int, ...]) -> list[int]:
    """A total for each of the first teams, such that the last teams are left as near the window's middle as can be."""
    limits = [problem.totals_within(*window, size) for size in first]
    excess = total - sum(sum(problem.totals_within(*window, size)) for size in last) // 2
    excess -= sum(least for least, _ in limits)
    totals = []
    for least, most in limits:
        totals.append(min(least + max(excess, 0), most))
        excess -= totals[-1] - least
    return totals


class _Pool:
    """People who are not on a team yet, the furthest from their mean first."""

    def __init__(self, people: list[int], weights: list[int], random: Random) -> None:
        self.mean = fmean(weights[person] for person in people)
        self.people = sorted(people, key=lambda one: -abs(weights[one] - self.mean) * (1 + BLUR * random.random()))
        self.weights = [weights[person] for person in self.people]

    def take(self, place: int) -> int:
        del self.weights[place]
        return self.people.pop(place)

    def take_worth(self, total: int, count: int, budget: Budget) -> list[int]:
        place_of = dict(zip(self.weights, range(len(self.weights)), strict=True))
        budget.charge(len(place_of) // LOOKUPS_PER_STEP)
        places = self._find(total, count, 0, place_of, budget)
        if not places:
            raise TooManyError
        return [self.take(place) for place in reversed(places)]

    def _find(self, total: int, count: int, start: int, place_of: dict[int, int], budget: Budget) -> list[int]:
        """Ascending places, from `start` on, of so many people who weigh `total` together; or none."""
        weights = self.weights
        if count == 2:
            budget.charge(NODE_STEPS + (len(weights) - start) // LOOKUPS_PER_STEP)
            pairs = [
                (other, place)
                for place in range(start, len(weights))
                if total - weights[place] in place_of and (other := place_of[total - weights[place]]) > place
            ]
            # The pair whose more usual person is the least usual.
            return sorted(min(pairs, default=()))
        for place in range(start, len(weights) - count + 1):
            budget.charge(1)
            rest = total - weights[place]
            within_reach = abs(rest / (count - 1) - self.mean) <= REACH * abs(weights[place] - self.mean)
            if within_reach and (places := self._find(rest, count - 1, place + 1, place_of, budget)):
                return [place, *places]
        return []


def _cover(halves: Halves, low: int, high: int) -> Split:
    """A split with every value from `low` to `high`, or none."""
    found = Best(high - low + 1)
    with suppress(TooManyError):
        cover_window(halves, halves.within(low, high), (low, high), found, halves.budget.part(COVER_STEPS))
    return found.teams
