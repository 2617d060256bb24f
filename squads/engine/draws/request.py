"""What a draw is asked for. People and teams are referred to by index, from zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

MAX_RATING = 1e300  # so that a team's total is still a float

Measure = Literal["average", "total"]
Teams = tuple[tuple[int, ...], ...]


class DrawError(ValueError):
    """A request that cannot be drawn, with a message that tells the organiser what to mend."""


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    rating: float | None = None
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Together:
    """All of these people are on one team."""

    people: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Apart:
    """No two of these people are on one team."""

    people: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Pin:
    person: int
    team: int


@dataclass(frozen=True, slots=True)
class Spread:
    """The teams' counts of people with this tag differ by one at most."""

    tag: str


Rule = Together | Apart | Pin | Spread


@dataclass(frozen=True, slots=True)
class Sizes:
    """The teams' sizes. They differ by one at most, and any team may turn out to be a larger one."""

    teams: tuple[int, ...]
    substitutes: int = 0


@dataclass(frozen=True, slots=True)
class DrawRequest:
    """`avoid` holds the teams of the draws already shown, oldest first, and makes this draw a re-roll."""

    entrants: Sequence[Entrant]
    sizes: Sizes
    rules: Sequence[Rule] = ()
    balanced: bool = True
    measure: Measure = "average"
    seed: int = 0
    avoid: Sequence[Sequence[Sequence[int]]] = ()

    def __post_init__(self) -> None:
        self._check_sizes()
        for entrant in self.entrants:
            if entrant.rating is not None and not 0 <= entrant.rating <= MAX_RATING:
                raise DrawError(f"The rating of {entrant.name} must be a number from 0 to {MAX_RATING:g}.")
        for rule in self.rules:
            self._check_rule(rule)
        for teams in self.avoid:
            self.check_teams(teams)

    def check_teams(self, teams: Sequence[Sequence[int]]) -> None:
        people = [person for team in teams for person in team]
        if not people:
            raise DrawError("The teams are all empty.")
        if min(people) < 0 or max(people) >= len(self.entrants):
            raise DrawError("A team has someone who is not in the list.")
        if len(set(people)) < len(people):
            raise DrawError("Someone is in the teams twice.")

    def _check_sizes(self) -> None:
        sizes = self.sizes.teams
        if len(sizes) < 2 or min(sizes) < 1 or max(sizes) - min(sizes) > 1:
            raise DrawError("A draw needs two or more teams whose sizes differ by one at most.")
        if self.sizes.substitutes < 0 or sum(sizes) + self.sizes.substitutes != len(self.entrants):
            raise DrawError(f"The teams and substitutes do not add up to {len(self.entrants)} people.")

    def _check_rule(self, rule: Rule) -> None:
        if not all(0 <= person < len(self.entrants) for person in named_in(rule)):
            raise DrawError("A rule names someone who is not in the list.")
        if isinstance(rule, Pin) and not 0 <= rule.team < len(self.sizes.teams):
            name, teams = self.entrants[rule.person].name, len(self.sizes.teams)
            raise DrawError(f"{name} is pinned to team {rule.team + 1}, but there are {teams} teams.")


def named_in(rule: Rule) -> tuple[int, ...]:
    """The people whom a rule names; a tag names nobody."""
    match rule:
        case Together() | Apart():
            return rule.people
        case Pin():
            return (rule.person,)
        case Spread():
            return ()
        case _:
            assert_never(rule)
