"""What a rule asks: of who plays, and then of which team each player is on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from squads.engine.draws.problem import Split
from squads.engine.draws.request import Apart, DrawRequest, NotAlone, Pin, Rule, Spread, Together, named_in
from squads.engine.draws.result import Cause, Reason


@dataclass(frozen=True, slots=True)
class Demand:
    """A rule, and everybody in the list whom it covers."""

    rule: Rule
    people: tuple[int, ...]

    def fault(self, playing: int, teams: int) -> Reason | None:
        """Why no teams can keep the rule when so many of its people play."""
        match self.rule:
            case Together():
                return Reason(Cause.SITS_OUT) if 0 < playing < len(self.people) else None
            case Apart():
                return Reason(Cause.TOO_FEW_TEAMS, playing, teams) if playing > teams else None
            case Pin() | Spread():
                return Reason(Cause.SITS_OUT) if playing < min(len(self.people), teams) else None
            case NotAlone():
                return Reason(Cause.ONLY_ONE) if playing == 1 else None
            case _:
                assert_never(self.rule)


@dataclass(frozen=True, slots=True)
class Constraint:
    """A rule, its place in the request, and the players whom it covers by their place in the list of players."""

    rule: Rule
    number: int
    people: tuple[int, ...]

    def holds(self, team_of: Sequence[int], teams: int) -> bool:
        counts = Counter(map(team_of.__getitem__, self.people))
        match self.rule:
            case Together():
                return len(counts) == 1
            case Apart():
                return len(counts) == len(self.people)
            case Pin(team=team):
                return team in counts
            case Spread():
                return max(counts.values()) - (min(counts.values()) if len(counts) == teams else 0) <= 1
            case NotAlone():
                return 1 not in counts.values()
            case _:
                assert_never(self.rule)


def demands_of(request: DrawRequest, waiting: set[int]) -> list[Demand]:
    """A tag does not cover the `waiting` reserves, since it cannot call them up."""

    def covered(rule: Rule) -> set[int]:
        if isinstance(rule, Spread | NotAlone):
            return {person for person, entrant in enumerate(request.entrants) if rule.tag in entrant.tags} - waiting
        return set(named_in(rule))

    return [Demand(rule, tuple(sorted(covered(rule)))) for rule in request.rules]


def team_numbers(teams: Split) -> list[int]:
    """Each player's team."""
    team_of = [0] * sum(map(len, teams))
    for number, team in enumerate(teams):
        for person in team:
            team_of[person] = number
    return team_of


def split_of(team_of: Sequence[int]) -> Split:
    teams: Split = [[] for _ in range(max(team_of) + 1)]
    for person, number in enumerate(team_of):
        teams[number].append(person)
    return teams
