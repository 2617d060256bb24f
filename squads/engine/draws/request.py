"""What a draw is asked for. People and teams are referred to by index, from zero."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

MAX_RATING = 1e300  # so that a team's total is still a float

Measure = Literal["average", "total"]
Teams = tuple[tuple[int, ...], ...]
Grouping = Sequence[Sequence[int]]


class DrawError(ValueError):
    """A request that cannot be drawn, with a message that tells the organiser what to mend."""


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    rating: float | None = None
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Together:
    """All of these people are on one team, or all sit out."""

    people: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Apart:
    """No two of these people are on one team."""

    people: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Pin:
    """This person plays, on this team."""

    person: int
    team: int


@dataclass(frozen=True, slots=True)
class Spread:
    """The teams' counts of people with this tag differ by one at most, and no team has none while one sits out."""

    tag: str


@dataclass(frozen=True, slots=True)
class NotAlone:
    """No team has exactly one person with this tag."""

    tag: str


Rule = Together | Apart | Pin | Spread | NotAlone


@dataclass(frozen=True, slots=True)
class Sizes:
    """The teams' sizes. They differ by one at most, and any team may turn out to be a larger one."""

    teams: tuple[int, ...]
    substitutes: int = 0


@dataclass(frozen=True, slots=True)
class Turns:
    """A bench that goes by turns. The `resting` sit out, and so do the first of `either` unless a rule needs others
    of them to. Everybody else plays."""

    resting: Sequence[int]
    either: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class DrawRequest:
    """`avoid` holds the teams of the draws already shown, oldest first, and makes this draw a re-roll.

    `reserves` sit out before anybody else does, and the first of them is the first to play.
    `history` holds the teams of recent games, less whoever is not here, and makes this draw a fresh one.
    `head_worth` is added to everybody's rating in a total, so that it says what one more player is worth.
    """

    entrants: Sequence[Entrant]
    sizes: Sizes
    rules: Sequence[Rule] = ()
    balanced: bool = True
    measure: Measure = "average"
    seed: int = 0
    avoid: Sequence[Grouping] = ()
    reserves: Sequence[int] = ()
    history: Sequence[Grouping] = ()
    head_worth: float = 0
    turns: Turns | None = None

    def __post_init__(self) -> None:
        self._check_sizes()
        for entrant in self.entrants:
            if entrant.rating is not None and not 0 <= entrant.rating <= MAX_RATING:
                raise DrawError(f"The rating of {entrant.name} must be a number from 0 to {MAX_RATING:g}.")
        for rule in self.rules:
            self._check_rule(rule)
        if not abs(self.head_worth) <= MAX_RATING:
            raise DrawError(f"What a head is worth must be a number from -{MAX_RATING:g} to {MAX_RATING:g}.")
        for teams in self.avoid:
            self.check_teams(teams)
        for teams in self.history:
            self._check_people([person for team in teams for person in team], "an earlier game")
        self._check_people(self.reserves, "the reserves")
        if self.turns:
            bench = [*self.turns.resting, *self.turns.either]
            self._check_people(bench, "the turns")
            if self.reserves or not len(self.turns.resting) <= self.sizes.substitutes <= len(bench):
                raise DrawError("The turns do not fit the bench.")

    def check_teams(self, teams: Grouping) -> None:
        if not any(teams):
            raise DrawError("The teams are all empty.")
        self._check_people([person for team in teams for person in team], "the teams")

    def _check_people(self, people: Sequence[int], where: str) -> None:
        if not all(0 <= person < len(self.entrants) for person in people):
            raise DrawError(f"Someone in {where} is not in the list.")
        if len(set(people)) < len(people):
            raise DrawError(f"Someone is in {where} twice.")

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
        case Spread() | NotAlone():
            return ()
        case _:
            assert_never(rule)
