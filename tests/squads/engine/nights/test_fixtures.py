from collections import Counter
from itertools import combinations

import pytest

from squads.engine.nights.fixtures import Match, round_robin, table, winner_stays


@pytest.mark.parametrize("teams", range(3, 9))
def test_a_round_robin_has_every_pair_meet_once_a_lap_and_keeps_the_teams_level(teams):
    pairs, played = list(combinations(range(teams), 2)), []
    for _ in range(2 * len(pairs)):
        played.append(Match(round_robin(teams, played)))
        games = Counter(team for match in played for team in match.teams)
        assert max(games.values()) - min(games[team] for team in range(teams)) <= (1 if teams < 5 else 2)
    assert sorted(match.teams for match in played[: len(pairs)]) == pairs
    assert played[: len(pairs)] == played[len(pairs) :]


def test_the_winner_stays_on_against_whoever_has_waited_longest():
    played = []
    for winner in (1, 1, 3, 0):
        played.append(Match(winner_stays(4, played), winner))
    assert [match.teams for match in played] == [(0, 1), (1, 2), (1, 3), (0, 3)]
    assert winner_stays(4, played) == (0, 2)


def test_after_a_tie_the_side_that_has_been_on_longer_goes_off():
    assert winner_stays(3, [Match((0, 1), 0), Match((0, 2))]) == (1, 2)


def test_the_table_goes_by_points_and_then_by_the_scores():
    rows = table(3, [Match((0, 1), 0, (1, 0)), Match((1, 2), 2, (1, 4)), Match((0, 2))])
    assert [(row.team, row.points, row.played, row.losses, row.scored, row.conceded) for row in rows] == [
        (2, 4, 2, 0, 4, 1),
        (0, 4, 2, 0, 1, 0),
        (1, 0, 2, 2, 1, 5),
    ]


def test_without_scores_an_unbeaten_team_leads_one_with_as_many_points():
    assert [row.team for row in table(3, [Match((0, 1), 0), Match((0, 2), 2)])] == [2, 0, 1]
