"""How well a league's odds matched its results, and whether there are enough games to tell."""

import math
from dataclasses import dataclass
from typing import Literal

from django.core.exceptions import PermissionDenied

from rosters.common.caching import per_league
from rosters.models import League, Membership
from squads.engine.calibration import COIN_LOG_LOSS, Bin, calibration_bins, log_loss
from squads.results.history import played_games
from squads.results.strengths import pregame_odds, sees_strengths

MIN_GAMES = 50
# Luck alone stays within this many standard errors 19 times in 20.
STANDARD_ERRORS = 1.96

Verdict = Literal["too_few", "matched", "too_bold", "too_cautious"]


@dataclass(frozen=True)
class OddsGroup(Bin):
    """`luck` is how far `observed` may lie from `predicted` when the odds are right."""

    luck: float
    verdict: Verdict


@dataclass(frozen=True)
class OddsCheck:
    games: int
    published: int
    log_loss: float | None
    overall: OddsGroup | None
    groups: list[OddsGroup]
    coin_log_loss: float = COIN_LOG_LOSS


def odds_check(member: Membership) -> OddsCheck:
    if not sees_strengths(member):
        raise PermissionDenied("The odds come from the league's ratings, which only its admins can see.")
    return _check(member.league)


@per_league
def _check(league: League) -> OddsCheck:
    by_id = pregame_odds(league)
    games = played_games(league)
    odds, outcomes = [by_id[game.id] for game in games], [game.outcome for game in games]
    return OddsCheck(
        games=len(games),
        published=sum(game.published_odds is not None for game in games),
        log_loss=log_loss(odds, outcomes),
        overall=judged(calibration_bins(odds, outcomes, count=1)[0]) if games else None,
        groups=[judged(group) for group in calibration_bins(odds, outcomes)],
    )


def judged(group: Bin) -> OddsGroup:
    luck = STANDARD_ERRORS * math.sqrt(group.predicted * (1 - group.predicted) / group.games)
    verdict: Verdict = "matched"
    if group.games < MIN_GAMES:
        verdict = "too_few"
    elif abs(group.observed - group.predicted) > luck:
        verdict = "too_bold" if group.observed < group.predicted else "too_cautious"
    return OddsGroup(**vars(group), luck=luck, verdict=verdict)
