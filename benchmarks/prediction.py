"""How well and how fast results are learned, beside openskill."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from openskill.models import PlackettLuce

from benchmarks.figures import milliseconds, report, report_time
from benchmarks.scratch import Options
from rosters.files import FileGame, read_results
from squads.engine.belief import CROWD
from squads.engine.calibration import log_loss
from squads.engine.margins import Margins
from squads.engine.prediction import Observation, replay
from squads.engine.priors import Prior
from squads.results.backtest import backtest, learner_game
from tests.shared_data import SHARED
from tests.squads.engine.weak_ranks import overconfidence

RESULTS = SHARED / "data" / "results"
LOG_LOSS_GOALS = {"friend-group": 0.686, "amateur-cup": 0.47, "pro-league": 0.633}
SCOREBOARDS = SHARED / "data" / "custom-games"
SCOREBOARD_GOALS = {("friend-group", False): 0.677, ("amateur-cup", False): 0.635, ("amateur-cup", True): 0.47}
MOST_OVERCONFIDENCE, NARROW_SCALE_SD = 0.05, 0.15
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


def withheld(games: Sequence[FileGame], **blanks: None) -> list[FileGame]:
    return [
        replace(
            game,
            teams=tuple(
                team._replace(players=[seat._replace(**blanks) for seat in team.players]) for team in game.teams
            ),
        )
        for game in games
    ]


def compare_scoreboards() -> None:
    print("Log-loss when learning from scoreboards")
    if not SCOREBOARDS.is_dir():
        print("  skipped: ../shared is not beside this checkout")
        return
    for (name, has_ranks), goal in SCOREBOARD_GOALS.items():
        games = read_results((SCOREBOARDS / f"{name}.csv").read_bytes())
        games = games if has_ranks else withheld(games, rank_points=None)
        ours, plain = backtest(games).log_loss, backtest(withheld(games, figures=None)).log_loss
        label = f"  {name}, {'with' if has_ranks else 'without'} ranks"
        report(label, f"{ours:.3f}", str(goal), ours <= goal, baseline=f"winners only {plain:.3f}")


def compare_honesty(seed: int) -> None:
    print("The favourite's odds less its true chance, in games 101 to 200 of simulated leagues")
    for label, share in {"for a third": 1 / 3, "in full": 1}.items():
        ours, narrow = overconfidence(share, seed=seed), overconfidence(share, NARROW_SCALE_SD, seed)
        goal, baseline = f"{MOST_OVERCONFIDENCE:.0%}", f"with ranks trusted to {NARROW_SCALE_SD:.0%}: {narrow:.1%}"
        report(f"  ranks count {label}", f"{ours:.1%}", goal, abs(ours) <= MOST_OVERCONFIDENCE, baseline=baseline)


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
        if players < CROWD:
            margins = Margins(1.0, ([0.2, 0.1, 0.0, -0.1, -0.2],) * 2)
            scored = [Observation(game.team_a, game.team_b, game.outcome, margins=margins) for game in games]
            slower = milliseconds(partial(replay, scored, dict.fromkeys(range(players), Prior()), sided=True))
            report_time("    each with a scoreboard", slower, baseline=f"winners only {ours:,.0f} ms")


def main(options: Options) -> None:
    compare_log_loss()
    compare_scoreboards()
    compare_honesty(options.seed)
    compare_speed(options.seed)
