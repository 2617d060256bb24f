import pytest
from msgspec.structs import replace

from squads.engine.prediction import replay
from squads.models import Scoreboard, ScoreLine
from squads.results import strengths
from squads.results.history import read_games
from squads.results.learning import league_learning
from squads.results.services import recording
from tests.squads.engine.test_performance import TEAM
from tests.squads.results.scenes import play


@pytest.fixture
def rout(league, admin, players):
    """Three beat three, with strangers in the other seats, and far more gold."""
    result = play(admin, players[:3], players[3:])
    board = Scoreboard.objects.create(league=league, result=result, winner=0)
    for side, team in enumerate([players[:3], players[3:]]):
        for player, line in zip([*team, None, None], TEAM, strict=True):
            figures = line._replace(gold=line.gold // (1 + side))._asdict()
            ScoreLine.objects.create(scoreboard=board, player=player, side=side, **figures)
    return result


def by_winners_alone(league):
    learning = league_learning(league)
    return replay([replace(game, margins=None) for game in learning.games], learning.starts, learning.sided)


def test_a_rout_teaches_more_than_a_win(league, players, rout):
    winner = players[0].pk
    assert league_learning(league).replay.players[winner].offset > 2 * by_winners_alone(league).players[winner].offset


def test_an_overruled_scoreboard_teaches_nothing(league, admin, rout):
    recording.correct(admin, rout, winner=1)
    assert league_learning(league).replay == by_winners_alone(league)


def test_a_league_without_scoreboards_asks_for_no_lines(league, admin, players, django_assert_num_queries):
    play(admin, players[:3], players[3:])
    with django_assert_num_queries(2):
        [game] = read_games(league.results.all()).values()
    assert game.margins is None


@pytest.mark.parametrize("on_pitch", [True, False])
def test_a_head_is_worth_less_after_the_larger_side_loses_on_the_pitch(league, admin, players, on_pitch):
    before = strengths.head_worth(league)
    for hour in range(3):
        play(admin, players[:4], players[4:], winner=1, hour=hour)
    league.results.update(on_pitch=on_pitch)
    league.touch()
    assert (strengths.head_worth(league) < before) == on_pitch
