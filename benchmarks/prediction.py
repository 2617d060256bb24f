"""How well and how fast results are learned, beside openskill."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Read when NumPy loads.

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from openskill.models import PlackettLuce

from rosters.reading import read_results
from squads.backtest import backtest, learner_game
from squads.engine.calibration import log_loss
from squads.engine.prediction import Game, replay
from squads.engine.priors import Prior

RESULTS = Path(__file__).resolve().parents[2] / "shared" / "data" / "results"
LOG_LOSS_GOALS = {"friend-group": 0.686, "amateur-cup": 0.47, "pro-league": 0.633}
SECONDS_GOALS = {(2000, 200): 0.15, (5000, 300): 0.5, (5000, 2000): 5.0}
BETAS = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)


def openskill_log_loss(games: Sequence[Game], **settings: float) -> float:
    model = PlackettLuce(**settings)
    ratings = defaultdict(model.rating)
    odds = []
    for game in games:
        teams = [[ratings[key] for key in team] for team in (game.team_a, game.team_b)]
        odds.append(model.predict_win(teams)[0])
        team_a, team_b = model.rate(teams, scores=[game.outcome, 1 - game.outcome])
        ratings.update(zip((*game.team_a, *game.team_b), team_a + team_b, strict=True))
    return log_loss(odds, [game.outcome for game in games])


def verdict(figure: float, goal: float) -> str:
    return f"{figure:.3f} (goal {goal}: {'met' if figure <= goal else 'MISSED'})"


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare_log_loss() -> None:
    print("Log-loss, each game predicted before it is learned from")
    if not RESULTS.is_dir():
        print("  skipped: ../shared is not beside this checkout")
        return
    for name, goal in LOG_LOSS_GOALS.items():
        results = read_results((RESULTS / f"{name}.csv").read_bytes())
        games = [learner_game(result) for result in results]
        tuned, beta = min((openskill_log_loss(games, beta=beta), beta) for beta in BETAS)
        print(
            f"  {name:13} {verdict(backtest(results).log_loss, goal)}; "
            f"openskill {openskill_log_loss(games):.3f}, tuned on this file {tuned:.3f} (beta {beta})"
        )


def compare_speed() -> None:
    print("CPU seconds to replay random five-a-side games")
    random = np.random.default_rng(0)
    for (count, players), goal in SECONDS_GOALS.items():
        games = [
            Game(*random.choice(players, (2, 5), replace=False).tolist(), float(random.integers(2)))
            for _ in range(count)
        ]
        ours = cpu_seconds(partial(replay, games, dict.fromkeys(range(players), Prior()), sided=True))
        theirs = cpu_seconds(partial(openskill_log_loss, games))
        print(f"  {count:,} games of {players:,} players: {verdict(ours, goal)}; openskill {theirs:.3f}")


def main() -> None:
    compare_log_loss()
    compare_speed()


if __name__ == "__main__":
    main()
