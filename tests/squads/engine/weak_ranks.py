"""Invented leagues in which ranks count for less than the learner assumes."""

from dataclasses import replace

import numpy as np

from squads.engine.odds import win_odds
from squads.engine.prediction import Observation, replay
from squads.engine.priors import PLAYER_SD, RANK_SCALE_SD, priors_from_ranks

LEAGUES, PLAYERS, GAMES, SETTLING = 12, 30, 200, 100


def overconfidence(share, scale_sd=RANK_SCALE_SD, seed=0):
    """How far the favourite's odds lie above its true chance, once a league of random teams has had time to settle."""
    random, excess = np.random.default_rng(seed), []
    for _ in range(LEAGUES):
        priors = priors_from_ranks(dict(enumerate(random.normal(1400, 560, PLAYERS).clip(0))))
        strengths = random.normal([share * prior.mean for prior in priors.values()], PLAYER_SD)
        seatings = np.array([random.permutation(PLAYERS)[:10].reshape(2, 5) for _ in range(GAMES)])
        chances = np.array([win_odds(a - b) for a, b in strengths[seatings].sum(axis=2)])
        outcomes = (random.random(GAMES) < chances).astype(float)
        games = [Observation(*teams, outcome) for teams, outcome in zip(seatings.tolist(), outcomes, strict=True)]
        doubted = {key: replace(prior, scale_sd=scale_sd) for key, prior in priors.items()}
        odds = np.array(replay(games, doubted, sided=False).odds)
        excess.append(((odds - chances) * np.sign(odds - 0.5))[SETTLING:])
    return float(np.mean(excess))
