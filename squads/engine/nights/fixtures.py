"""Which two of an evening's teams play next, and their table. Teams go by index."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

POINTS_FOR_A_WIN, POINTS_FOR_A_TIE = 3, 1

Pair = tuple[int, int]


@dataclass(frozen=True)
class Match:
    teams: Pair  # The lower index first.
    winner: int | None = None
    scores: tuple[float, float] | None = None


@dataclass
class TableRow:
    team: int
    wins: int = 0
    ties: int = 0
    losses: int = 0
    scored: float = 0
    conceded: float = 0

    @property
    def played(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN * self.wins + POINTS_FOR_A_TIE * self.ties


def round_robin(team_count: int, played: Sequence[Match]) -> Pair:
    """Every pair meets before any meets again, and later laps keep the order of the first."""
    meetings = Counter(match.teams for match in played)
    last_meeting = {match.teams: number for number, match in enumerate(played)}
    games, last_game = Counter(team for match in played for team in match.teams), _last_games(team_count, played)

    def claim(pair: Pair) -> tuple[int, ...]:
        first, second = pair
        rest = max(last_game[first], last_game[second])
        return meetings[pair], last_meeting.get(pair, 0), games[first] + games[second], rest

    return min(combinations(range(team_count), 2), key=claim)


def winner_stays(team_count: int, played: Sequence[Match]) -> Pair:
    """Against whoever has waited longest. After a tie, the side that has been on for longer goes off."""
    if not played:
        return 0, 1
    *earlier, last = played
    staying = last.winner
    if staying is None:
        staying = min(last.teams, key=lambda team: (_games_running(team, earlier), team))
    first, second = sorted((staying, waiting(team_count, played, last.teams)[0]))
    return first, second


def waiting(team_count: int, played: Sequence[Match], on: Pair) -> list[int]:
    """The teams that are off, the one that has waited longest first."""
    return sorted(
        (team for team in range(team_count) if team not in on), key=_last_games(team_count, played).__getitem__
    )


def table(team_count: int, played: Sequence[Match]) -> list[TableRow]:
    """By points, then by the difference of the scores, then by what was scored, then by fewer losses."""
    rows = [TableRow(team) for team in range(team_count)]
    for match in played:
        scores = match.scores or (0, 0)
        for side, team in enumerate(match.teams):
            row = rows[team]
            row.wins += match.winner == team
            row.ties += match.winner is None
            row.losses += match.winner not in (team, None)
            row.scored += scores[side]
            row.conceded += scores[1 - side]
    return sorted(rows, key=lambda row: (-row.points, row.conceded - row.scored, -row.scored, row.losses))


def _last_games(team_count: int, played: Sequence[Match]) -> dict[int, int]:
    last = {team: number for number, match in enumerate(played) for team in match.teams}
    return {team: last.get(team, -1) for team in range(team_count)}


def _games_running(team: int, played: Sequence[Match]) -> int:
    return next((count for count, match in enumerate(reversed(played)) if team not in match.teams), len(played))
