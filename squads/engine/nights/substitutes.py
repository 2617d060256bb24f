"""Mending teams without roles after people have left. Players go by id."""

from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

Teams = list[list[int]]


def mended(teams: Sequence[Sequence[int]], substitutes: Collection[int], ratings: Mapping[int, float]) -> Teams:
    """Substitutes join the shortest teams, and anyone else moves only to bring the sizes within one of each other.

    Each step is the one that leaves the teams' averages closest.
    """

    def gap(option: Teams) -> float:
        averages = [fmean(ratings[player] for player in team) for team in option if team]
        return max(averages) - min(averages)

    best = [list(team) for team in teams]
    for player in sorted(substitutes, key=lambda player: (-ratings[player], player)):
        best = min(_with_in_a_shortest(best, player), key=gap)
    while (longest := max(map(len, best))) - min(map(len, best)) > 1:
        movers = [player for team in best if len(team) == longest for player in team]
        best = min((option for player in movers for option in _with_in_a_shortest(best, player)), key=gap)
    return best


def _with_in_a_shortest(teams: Teams, player: int) -> list[Teams]:
    shortest = min(map(len, teams))
    others = [[each for each in team if each != player] for team in teams]
    return [
        [*others[:index], [*team, player], *others[index + 1 :]]
        for index, team in enumerate(teams)
        if len(team) == shortest
    ]
