"""Who has been on a team with whom."""

from collections.abc import Mapping, Sequence

import numpy as np

from squads.engine.draws.problem import Ints, SplitKey, split_key
from squads.engine.draws.request import Grouping

ABSENT = 0


class History:
    """Keeps each player's team in each game, since a table of pairs would grow with the square of the players."""

    def __init__(self, games: Sequence[Grouping], place: Mapping[int, int]) -> None:
        self.teams = np.full((len(games), len(place)), ABSENT)  # numbered through all the games
        self.used: set[SplitKey] = set()
        self.last_team = ABSENT
        for row, game in zip(self.teams, games, strict=True):
            split = [here for team in game if (here := [place[person] for person in team if person in place])]
            for team in split:
                self.last_team += 1
                row[team] = self.last_team
            if row.all():
                self.used.add(split_key(split))
        self.played = np.count_nonzero(self.teams, axis=0)

    def meetings(self, people: Sequence[int] | Ints) -> Ints:
        """For each player, how often they have been with one or another of these people."""
        on_team = np.bincount(self.teams[:, people].ravel(), minlength=self.last_team + 1)
        on_team[ABSENT] = 0
        meetings: Ints = on_team[self.teams].sum(0)
        meetings[people] -= self.played[people]
        return meetings

    def with_own_team(self, team_of: Ints) -> Ints:
        """For each player, how often they have been with one or another of their team-mates in this split."""
        meetings = np.zeros_like(team_of)
        for row in self.teams:
            _, group, sizes = np.unique(row * len(team_of) + team_of, return_inverse=True, return_counts=True)
            meetings += np.where(row == ABSENT, 0, sizes[group] - 1)
        return meetings
