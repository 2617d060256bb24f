"""Runs the learner over a league's games, from what the league knew of its players beforehand.

A long history takes seconds to replay, and on SQLite any open transaction holds up the whole site. So a write that
needs strengths calls `learn` before it locks, and `league_learning` never starts a long replay in a transaction.
"""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from statistics import fmean
from threading import Semaphore

from django.db import connection

from rosters.common.caching import league_players, per_league
from rosters.common.waiting import StillWorking, holding
from rosters.models import League
from rosters.players.services.ratings import mean_ratings
from squads.common.facts import league_facts
from squads.engine.lineups import calibrated
from squads.engine.prediction import Learned, Replay, replay, resume
from squads.engine.priors import LOGIT_PER_RATING_SD, Prior, RatingScale, head_prior, priors_from_ratings, rank_prior
from squads.results.history import PlayedResult
from squads.results.records import league_records

CALIBRATED_POINTS = RatingScale(calibrated.MIDDLE, LOGIT_PER_RATING_SD / calibrated.LOGIT_PER_POINT)
# Learning from no more than this is as quick as making teams.
QUICK_GAMES, QUICK_PLAYERS = 500, 500

_long_replays = Semaphore(2)  # Each takes a worker thread and much memory.


@dataclass(frozen=True)
class Evidence:
    """`priors` cover every player, and `starts` those who have played. `scale` turns logits into the league's unit."""

    games: tuple[PlayedResult, ...]
    sided: bool
    priors: Mapping[int, Prior]
    starts: Mapping[int, Prior]
    scale: RatingScale

    def continues(self, earlier: "Evidence") -> bool:
        """Whether a replay of this would pass through the very state that one of the earlier ends in."""
        has_same_start = (self.sided, self.starts) == (earlier.sided, earlier.starts)
        return has_same_start and self.games[: len(earlier.games)] == earlier.games


@dataclass(frozen=True)
class Learning(Evidence):
    replay: Replay[int]

    def belief(self, player: int) -> Prior | Learned:
        return self.replay.players.get(player) or self.priors.get(player, Prior())

    @property
    def head(self) -> Prior:
        return self.replay.head if self.games else head_prior(self.priors.values())


def league_learning(league: League) -> Learning:
    """Up to date, unless a transaction is open and that would be slow: then as it was learned before the lock."""
    if not connection.in_atomic_block or _Task(league).is_quick:
        return learn(league)
    if before_lock := learn.stand_in(league):
        return before_lock
    raise StillWorking


@per_league
def learn(league: League) -> Learning:
    return _Task(league).done()


class _Task:
    """What is left to learn."""

    def __init__(self, league: League) -> None:
        self.evidence, last = _evidence(league), learn.last(league)
        self.earlier = last if last and self.evidence.continues(last) else None
        self.games = self.evidence.games[len(self.earlier.games) if self.earlier else 0 :]
        self.is_quick = not self.games or (
            len(self.games) <= QUICK_GAMES and len(self.evidence.starts) <= QUICK_PLAYERS
        )

    def done(self) -> Learning:
        games, starts, earlier = self.games, self.evidence.starts, self.earlier
        with nullcontext() if self.is_quick else holding(_long_replays):
            learned = resume(earlier.replay, games, starts) if earlier else replay(games, starts, self.evidence.sided)
        return Learning(**vars(self.evidence), replay=learned)


@per_league
def _evidence(league: League) -> Evidence:
    records = league_records(league)
    games, played = tuple(records.history), records.players
    priors, scale = _rank_priors(league, played) if league.is_lol else _rating_priors(league, played)
    return Evidence(games, all(game.sided for game in games), priors, {pk: priors[pk] for pk in played}, scale)


def _rank_priors(league: League, played: list[int]) -> tuple[dict[int, Prior], RatingScale]:
    priors = {pk: rank_prior(facts) for pk, facts in league_facts(league).items()}
    # Nothing is left of an erased player, who could have been any of the others.
    others = [priors[pk].mean for pk in played if pk in priors]
    erased = Prior(fmean(others or [0.0]), calibrated.PRIOR_SD["league"])
    return dict.fromkeys(played, erased) | priors, CALIBRATED_POINTS


def _rating_priors(league: League, played: list[int]) -> tuple[dict[int, Prior], RatingScale]:
    ratings = mean_ratings(league)
    everyone = [*(player.pk for player in league_players(league)), *played]
    return priors_from_ratings({pk: ratings.get(pk) for pk in everyone})
