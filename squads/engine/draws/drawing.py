"""Draw teams, or measure teams made by hand. Every reported figure is worked out afresh from the exact ratings."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from .balancing import Balanced, balance, balance_without_rules
from .exact.bounds import bound_of
from .freshness.choosing import freshest_split
from .freshness.history import History
from .freshness.ranking import Freshest, even_limit
from .heuristics.greedy import deal_by_lot
from .problem import Problem, Split, split_key
from .ratings import Ratings
from .request import DrawRequest, Grouping
from .result import Draw, Reroll
from .rules.bench import select_players
from .rules.conflicts import Option
from .rules.constraints import demands_of
from .rules.layout import Layout
from .rules.selection import Selection
from .tie_breaks import stars_and_unrated

MAX_SHUFFLES = 500
SHUFFLED_PEOPLE = 20_000


def draw(request: DrawRequest) -> Draw:
    """A re-roll keeps the substitutes of the last draw shown if the rules allow, so that its gap can be compared."""
    random = Random(f"draw {request.seed} {len(request.avoid)}")
    fitting = [teams for teams in request.avoid if sorted(map(len, teams)) == sorted(request.sizes.teams)]
    selection, best_bench = select_players(request, _players_in(fitting[-1]) if fitting else (), random)
    result = _Drawing(request, selection, fitting, random).drawn()
    return replace(result, rules_proven=not result.broken_rules or (result.rules_proven and best_bench))


def evaluate(request: DrawRequest, teams: Grouping) -> Draw:
    """Measure teams of any sizes. Whoever is on none of them is a substitute."""
    request.check_teams(teams)
    players, sizes, random = _players_in(teams), [len(team) for team in teams], Random(request.seed)
    selection = Selection(demands_of(request, set(request.reserves).difference(players)), players, sizes, random)
    drawing = _Drawing(request, selection, (), random)
    split, floor = drawing.as_split(teams), Fraction()
    if len(sizes) > 1 and 0 < min(sizes) >= max(sizes) - 1:
        problem = drawing.problem(sizes)
        floor = problem.in_ratings(bound_of(problem).gap)
    result, broken = drawing.measured(split, floor), selection.broken_by_hand(split)
    return replace(result, optimal=result.optimal and not broken, broken_rules=broken, rules_proven=not broken)


def _players_in(teams: Grouping) -> list[int]:
    return sorted(person for team in teams for person in team)


class _Drawing:
    """One request and its players. A split refers to people by their place among the players."""

    def __init__(self, request: DrawRequest, selection: Selection, shown: Sequence[Grouping], random: Random) -> None:
        self.request, self.selection, self.random = request, selection, random
        self.players, self.place, self.constraints = selection.players, selection.place, selection.constraints
        everyone = Ratings.of(request.entrants, request.head_worth if request.measure == "total" else 0)
        self.ratings = replace(everyone, units=[everyone.units[person] for person in self.players])
        self.balanced = request.balanced and any(entrant.rating is not None for entrant in request.entrants)
        self.shown = [self.as_split(teams) for teams in shown if _players_in(teams) == self.players]
        self.shown_keys = frozenset(map(split_key, self.shown))

    def drawn(self) -> Draw:
        by_lot = not (self.balanced or self.request.history or self.selection.remnants)
        if by_lot and (shuffled := self._shuffled()):
            broken, reroll = self.selection.explained(shuffled), Reroll.EQUAL if self.request.avoid else None
            return replace(self.measured(shuffled, Fraction()), broken_rules=broken, reroll=reroll)
        return self._searched()

    def as_split(self, teams: Grouping) -> Split:
        return [[self.place[person] for person in team] for team in teams]

    def problem(self, sizes: Sequence[int]) -> Problem:
        """A random draw with rules is a balanced one in which everybody weighs the same: nothing."""
        units = self.ratings.units if self.balanced else [0] * len(self.players)
        return Problem.of(units, self.ratings.denominator, sizes, self.request.measure)

    def measured(self, split: Split, floor: Fraction) -> Draw:
        values, gap = self.ratings.values_and_gap(split, self.request.measure)
        teams = tuple(tuple(map(self.players.__getitem__, team)) for team in split)
        substitutes = tuple(person for person in range(len(self.request.entrants)) if person not in self.place)
        return Draw(teams, substitutes, values, float(gap), float(floor), optimal=gap == floor)

    def _gap(self, split: Split) -> Fraction:
        return self.ratings.values_and_gap(split, self.request.measure)[1] if self.balanced else Fraction()

    def _merit(self, split: Split) -> tuple[int, Fraction]:
        return len(self.selection.broken(split)), self._gap(split)

    def _shuffled(self) -> Split | None:
        """Shuffling again until the rules hold leaves every valid split equally likely."""
        layout = Layout.of(self.constraints)
        work = len(self.players) + sum(len(constraint.people) + 2 for constraint in self.constraints)
        for _ in range(min(MAX_SHUFFLES, 1 + SHUFFLED_PEOPLE // work)):
            split = deal_by_lot(len(self.players), len(self.request.sizes.teams), self.random)
            if layout.pinned:
                split = layout.in_order(split, self.random)
            if not self.selection.broken(split) and split_key(split) not in self.shown_keys:
                return [sorted(team) for team in split]
        return None

    def _searched(self) -> Draw:
        sizes, compromise = self.request.sizes.teams, self.selection.softened
        problem = self.problem(sizes)
        is_ruled = self.constraints or self.selection.remnants
        unruled = balance_without_rules(problem, self.random) if is_ruled and self.balanced else None
        rivals = [split for split in self.shown if len(self.selection.broken(split)) <= compromise.broken]
        rival = min(reversed(rivals), key=self._merit, default=None)
        given = [self.request.entrants[person].rating for person in self.players]
        found = balance(
            problem,
            compromise,
            unruled.floor if unruled else 0,
            self.shown_keys,
            self._as_option(rival) if rival else None,
            stars_and_unrated(given, len(sizes)) if self.balanced and not self.request.history else [],
            bool(self.request.history),
            self.random,
        )
        fresh = self._freshened(problem, found, rival)
        split = [sorted(team) for team in fresh or found.teams or rival or self.shown[-1]]
        floor, best_gap = problem.in_ratings(found.floor), min(map(self._gap, filter(None, [split, found.teams])))
        result = self.measured(split, min([floor, *map(self._gap, self.shown)]))
        if self.request.rules and self.balanced:
            gaps = [best_gap, *([self._gap(unruled.teams)] if unruled else [])]
            result = replace(result, gap_without_rules=float(min(gaps)))
        if self.request.history and self.balanced:
            result = replace(result, best_gap=float(min(best_gap, self._gap(rival or split))))
        broken = len(self.selection.broken(split))
        return replace(
            result,
            broken_rules=self.selection.explained(split),
            rules_proven=not broken or (compromise.fewest and broken == compromise.broken),
            reroll=self._reroll(found.teams, bool(fresh), rival, floor if compromise.fewest else Fraction()),
            repeated=not found.teams,
        )

    def _freshened(self, problem: Problem, found: Balanced, rival: Split | None) -> Split | None:
        """None unless the draw is a fresh one, and an even split is left that it has not shown."""
        if not self.request.history or not found.teams:
            return None
        gap = problem.gap(found.teams)
        limit = even_limit(problem, min(gap, problem.gap(rival or found.teams)))
        if gap > limit:
            return None
        freshest = Freshest(problem, limit, History(self.request.history, self.place), self.shown_keys)
        options = self.selection.softened.options
        return freshest_split(freshest, Option(found.layout, found.teams), options, self.random)

    def _as_option(self, split: Split) -> Option:
        broken = self.selection.broken(split)
        return Option(Layout.of(kept for rule, kept in enumerate(self.constraints) if rule not in broken), split)

    def _reroll(self, new: Split, is_even: bool, rival: Split | None, floor: Fraction) -> Reroll | None:
        if not self.request.avoid:
            return None
        if is_even or (new and (rival is None or self._merit(new) <= self._merit(rival))):
            return Reroll.EQUAL
        return Reroll.NONE_LEFT if rival and floor > self._gap(rival) else Reroll.NONE_FOUND
