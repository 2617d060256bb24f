"""Judges the learner on a list of games, each predicted before it is learned from."""

from collections.abc import Sequence
from dataclasses import dataclass

from rosters import files
from squads.engine.calibration import accuracy, log_loss
from squads.engine.margins import margins
from squads.engine.performance import StatLine
from squads.engine.prediction import Observation, replay
from squads.engine.priors import priors_from_ranks, priors_from_ratings

OUTCOME_BY_WINNER = {0: 1.0, 1: 0.0, None: 0.5}


@dataclass(frozen=True)
class Backtest:
    games: int
    log_loss: float | None
    accuracy: float | None


def backtest(results: Sequence[files.FileGame]) -> Backtest:
    games = [learner_game(result) for result in results]
    ranks = _first_ranks(results)
    # A file without ranks may be of any sport, so it starts as a rated league does.
    is_ranked = any(points is not None for points in ranks.values())
    priors = priors_from_ranks(ranks) if is_ranked else priors_from_ratings(ranks)[0]
    odds = replay(games, priors, sided=all(result.sided for result in results)).odds
    outcomes = [game.outcome for game in games]
    return Backtest(len(games), log_loss(odds, outcomes), accuracy(odds, outcomes))


def learner_game(result: files.FileGame) -> Observation[str]:
    team_a, team_b = ([seat.name for seat in team.players] for team in result.teams)
    lines = [[(seat.name, StatLine.of(seat.figures)) for seat in team.players if seat.figures] for team in result.teams]
    shown = None if result.winner is None else margins((team_a, team_b), lines)
    return Observation(team_a, team_b, OUTCOME_BY_WINNER[result.winner], margins=shown)


def _first_ranks(results: Sequence[files.FileGame]) -> dict[str, int | None]:
    """A player's later ranks already reflect the games that are being predicted."""
    ranks: dict[str, int | None] = {}
    for name, points, _ in (seat for result in results for team in result.teams for seat in team.players):
        if ranks.get(name) is None:
            ranks[name] = points
    return ranks
