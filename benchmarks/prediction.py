"""How well and how fast results are learned, beside openskill."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from openskill.models import PlackettLuce

from benchmarks.figures import milliseconds, report, report_time
from benchmarks.scratch import Options
from rosters.files import read_results
from squads.engine.calibration import log_loss
from squads.engine.prediction import Observation, replay
from squads.engine.priors import Prior
from squads.results.backtest import backtest, learner_game
from tests.shared_data import SHARED

RESULTS = SHARED / "data" / "results"
LOG_LOSS_GOALS = {"friend-group": 0.686, "amateur-cup": 0.47, "pro-league": 0.633}
GOALS_MS = {(2000, 200): 150, (5000, 300): 500, (5000, 2000): 5000}
BETAS = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)


def openskill_log_loss(games: Sequence[Observation], **settings: float) -> float:
    model = PlackettLuce(**settings)
    ratings = defaultdict(model.rating)
    odds = []
    for game in games:
        teams = [[ratings[key] for key in team] for team in (game.team_a, game.team_b)]
        odds.append(model.predict_win(teams)[0])
        team_a, team_b = model.rate(teams, scores=[game.outcome, 1 - game.outcome])
        ratings.update(zip((*game.team_a, *game.team_b), team_a + team_b, strict=True))
    return log_loss(odds, [game.outcome for game in games])


def compare_log_loss() -> None:
    print("Log-loss, each game predicted before it is learned from")
    if not RESULTS.is_dir():
        print("  skipped: ../shared is not beside this checkout")
        return
    for name, goal in LOG_LOSS_GOALS.items():
        results = read_results((RESULTS / f"{name}.csv").read_bytes())
        games = [learner_game(result) for result in results]
        tuned, beta = min((openskill_log_loss(games, beta=beta), beta) for beta in BETAS)
        ours = backtest(results).log_loss
        theirs = f"openskill {openskill_log_loss(games):.3f}, tuned on this file {tuned:.3f} (beta {beta})"
        report(f"  {name}", f"{ours:.3f}", str(goal), ours <= goal, baseline=theirs)


def compare_speed(seed: int) -> None:
    print("Processor time to replay random five-a-side games")
    random = np.random.default_rng(seed)
    for (count, players), goal in GOALS_MS.items():
        games = [
            Observation(*random.choice(players, (2, 5), replace=False).tolist(), float(random.integers(2)))
            for _ in range(count)
        ]
        ours = milliseconds(partial(replay, games, dict.fromkeys(range(players), Prior()), sided=True))
        theirs = milliseconds(partial(openskill_log_loss, games))
        report_time(f"  {count:,} games of {players:,} players", ours, goal, baseline=f"openskill {theirs:,.0f} ms")


def main(options: Options) -> None:
    compare_log_loss()
    compare_speed(options.seed)
