"""Rules as they apply to the people who play; substitutes are outside every rule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from squads.engine.draws.problem import Split
from squads.engine.draws.request import Apart, DrawRequest, Pin, Rule, Spread, Together, named_in


@dataclass(frozen=True, slots=True)
class Constraint:
    """A rule, and the players whom it covers by their place in the list of players."""

    rule: Rule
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
            case _:
                assert_never(self.rule)


def constraints_of(request: DrawRequest, players: Sequence[int]) -> list[Constraint]:
    """The request's rules, less those that cover too few players to be broken."""
    if not request.rules:
        return []
    place = {person: index for index, person in enumerate(players)}
    constraints = []
    for rule in request.rules:
        if isinstance(rule, Spread):
            people = [place[person] for person in players if rule.tag in request.entrants[person].tags]
        else:
            people = sorted({place[person] for person in named_in(rule) if person in place})
        if len(people) >= (1 if isinstance(rule, Pin) else 2):
            constraints.append(Constraint(rule, tuple(people)))
    return constraints


def team_numbers(teams: Split) -> list[int]:
    """Each player's team."""
    team_of = [0] * sum(map(len, teams))
    for number, team in enumerate(teams):
        for person in team:
            team_of[person] = number
    return team_of
