"""Draw teams, or measure teams made by hand. Every reported figure is worked out afresh from the exact ratings."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from .balancing import balance, balance_without_rules
from .exact.bounds import bound_of
from .heuristics.greedy import deal_by_lot
from .problem import Problem, Split, split_key
from .ratings import Ratings
from .request import DrawRequest
from .result import BrokenRule, Cause, Draw, Reason, Reroll
from .rules.conflicts import Conflicts, Option
from .rules.constraints import constraints_of, team_numbers
from .rules.layout import Layout
from .sizes import players_by_lot
from .tie_breaks import stars_and_unrated

MAX_SHUFFLES = 500
SHUFFLED_PEOPLE = 20_000


def draw(request: DrawRequest) -> Draw:
    """A re-roll keeps the substitutes of the last draw shown, so that its balance can be compared."""
    fitting = [teams for teams in request.avoid if sorted(map(len, teams)) == sorted(request.sizes.teams)]
    players = _players_in(fitting[-1]) if fitting else players_by_lot(request, Random(f"bench {request.seed}"))
    return _Drawing(request, players, fitting).drawn()


def evaluate(request: DrawRequest, teams: Sequence[Sequence[int]]) -> Draw:
    """Measure teams of any sizes. Whoever is on none of them is a substitute."""
    request.check_teams(teams)
    drawing = _Drawing(request, _players_in(teams), ())
    split, sizes = drawing.as_split(teams), [len(team) for team in teams]
    floor = Fraction()
    if len(sizes) > 1 and 0 < min(sizes) >= max(sizes) - 1:
        problem = drawing.problem(sizes)
        floor = problem.in_ratings(bound_of(problem).gap)
    broken = tuple(BrokenRule(drawing.constraints[rule].rule, Reason(Cause.BY_HAND)) for rule in drawing.broken(split))
    result = drawing.measured(split, floor)
    return replace(result, optimal=result.optimal and not broken, broken_rules=broken, rules_proven=not broken)


def _players_in(teams: Sequence[Sequence[int]]) -> list[int]:
    return sorted(person for team in teams for person in team)


class _Drawing:
    """One request and its players. A split refers to people by their place among the players."""

    def __init__(self, request: DrawRequest, players: list[int], shown: Sequence[Sequence[Sequence[int]]]) -> None:
        self.request, self.players = request, players
        self.place = {person: place for place, person in enumerate(players)}
        self.random = Random(f"draw {request.seed} {len(request.avoid)}")
        everyone = Ratings.of(request.entrants)
        self.ratings = replace(everyone, units=[everyone.units[person] for person in players])
        self.balanced = request.balanced and any(entrant.rating is not None for entrant in request.entrants)
        self.constraints = constraints_of(request, players)
        self.shown = [self.as_split(teams) for teams in shown if _players_in(teams) == players]
        self.shown_keys = frozenset(map(split_key, self.shown))

    def drawn(self) -> Draw:
        if not self.balanced and (shuffled := self._shuffled()):
            return replace(self.measured(shuffled, Fraction()), reroll=Reroll.EQUAL if self.request.avoid else None)
        return self._searched()

    def as_split(self, teams: Sequence[Sequence[int]]) -> Split:
        return [[self.place[person] for person in team] for team in teams]

    def problem(self, sizes: Sequence[int]) -> Problem:
        """A random draw with rules is a balanced one in which everybody weighs the same: nothing."""
        units = self.ratings.units if self.balanced else [0] * len(self.players)
        return Problem.of(units, self.ratings.denominator, sizes, self.request.measure)

    def broken(self, split: Split) -> list[int]:
        team_of = team_numbers(split) if self.constraints else []
        return [rule for rule, constraint in enumerate(self.constraints) if not constraint.holds(team_of, len(split))]

    def measured(self, split: Split, floor: Fraction) -> Draw:
        values, gap = self.ratings.values_and_gap(split, self.request.measure)
        teams = tuple(tuple(map(self.players.__getitem__, team)) for team in split)
        substitutes = tuple(person for person in range(len(self.request.entrants)) if person not in self.place)
        return Draw(teams, substitutes, values, float(gap), float(floor), optimal=gap == floor)

    def _gap(self, split: Split) -> Fraction:
        return self.ratings.values_and_gap(split, self.request.measure)[1] if self.balanced else Fraction()

    def _merit(self, split: Split) -> tuple[int, Fraction]:
        return len(self.broken(split)), self._gap(split)

    def _shuffled(self) -> Split | None:
        """Shuffling again until the rules hold leaves every valid split equally likely."""
        layout = Layout.of(self.constraints)
        work = len(self.players) + sum(len(constraint.people) + 2 for constraint in self.constraints)
        for _ in range(min(MAX_SHUFFLES, 1 + SHUFFLED_PEOPLE // work)):
            split = deal_by_lot(len(self.players), len(self.request.sizes.teams), self.random)
            if layout.pinned:
                split = layout.in_order(split, self.random)
            if not self.broken(split) and split_key(split) not in self.shown_keys:
                return [sorted(team) for team in split]
        return None

    def _searched(self) -> Draw:
        sizes = self.request.sizes.teams
        problem, conflicts = self.problem(sizes), Conflicts(self.constraints, sizes, self.random)
        compromise = conflicts.compromise()
        unruled = balance_without_rules(problem, self.random) if self.constraints and self.balanced else None
        rivals = [split for split in self.shown if len(self.broken(split)) <= compromise.broken]
        rival = min(reversed(rivals), key=self._merit, default=None)
        given = [self.request.entrants[person].rating for person in self.players]
        found = balance(
            problem,
            compromise,
            unruled.floor if unruled else 0,
            self.shown_keys,
            self._as_option(rival) if rival else None,
            stars_and_unrated(given, len(sizes)) if self.balanced else [],
            self.random,
        )
        split = [sorted(team) for team in found.teams or rival or self.shown[-1]]
        floor, broken = problem.in_ratings(found.floor), self.broken(split)
        result = self.measured(split, min([floor, *map(self._gap, self.shown)]))
        if self.request.rules and self.balanced:
            gaps = [self._gap(split), *([self._gap(unruled.teams)] if unruled else [])]
            result = replace(result, gap_without_rules=float(min(gaps)))
        return replace(
            result,
            broken_rules=conflicts.explain(broken),
            rules_proven=not broken or (compromise.fewest and len(broken) == compromise.broken),
            reroll=self._reroll(found.teams, rival, floor if compromise.fewest else Fraction()),
            repeated=not found.teams,
        )

    def _as_option(self, split: Split) -> Option:
        broken = self.broken(split)
        return Option(Layout.of(kept for rule, kept in enumerate(self.constraints) if rule not in broken), split)

    def _reroll(self, new: Split, rival: Split | None, floor: Fraction) -> Reroll | None:
        if not self.request.avoid:
            return None
        if new and (rival is None or self._merit(new) <= self._merit(rival)):
            return Reroll.EQUAL
        return Reroll.NONE_LEFT if rival and floor > self._gap(rival) else Reroll.NONE_FOUND
