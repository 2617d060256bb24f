"""Mending teams without roles after people have come and gone. Players go by id."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import comb

Teams = list[list[int]]


@dataclass(frozen=True)
class Aims:
    """In order: people get back the bib that they wore, groups are spread or kept together, and the teams are even."""

    ratings: Mapping[int, float]
    by_totals: bool = False
    bibs: Mapping[int, int] = field(default_factory=dict)
    apart: Sequence[set[int]] = ()
    together: Sequence[set[int]] = ()

    def shortfall(self, teams: Teams) -> tuple[int, int, float]:
        def pairs(groups: Sequence[set[int]]) -> int:
            return sum(comb(len(group.intersection(team)), 2) for group in groups for team in teams)

        new_bibs = sum(self.bibs.get(player, index) != index for index, team in enumerate(teams) for player in team)
        values = [
            sum(map(self.ratings.__getitem__, team)) / (1 if self.by_totals else len(team)) for team in teams if team
        ]
        return new_bibs, pairs(self.apart) - pairs(self.together), max(values) - min(values)


def mended(teams: Sequence[Sequence[int]], substitutes: Collection[int], aims: Aims) -> Teams:
    """Substitutes join the shortest teams, and anyone else moves only to bring the sizes within one of each other."""
    best = [list(team) for team in teams]
    for player in sorted(substitutes, key=lambda player: (player not in aims.bibs, -aims.ratings[player], player)):
        best = min(_with_in_a_shortest(best, player), key=aims.shortfall)
    while (longest := max(map(len, best))) - min(map(len, best)) > 1:
        movers = [player for team in best if len(team) == longest for player in team]
        best = min((option for player in movers for option in _with_in_a_shortest(best, player)), key=aims.shortfall)
    return best


def _with_in_a_shortest(teams: Teams, player: int) -> list[Teams]:
    shortest = min(map(len, teams))
    others = [[each for each in team if each != player] for team in teams]
    return [
        [*others[:index], [*team, player], *others[index + 1 :]]
        for index, team in enumerate(teams)
        if len(team) == shortest
    ]
