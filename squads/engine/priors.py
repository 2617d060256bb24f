"""What is believed about a player before any result, from a rank or from the organisers' rating.

Strengths are in logits: what a player adds to the log-odds of a team of five.
"""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, pstdev
from typing import Self, TypeVar

from squads.engine.lineups import calibrated
from squads.engine.lineups.facts import PlayerFacts, guessed_rank

Key = TypeVar("Key", bound=Hashable)

# How far players are from their organisers' rating.
PLAYER_SD = 0.25
# A rating has no unit, so one standard deviation of the league's ratings is taken to be worth this much.
LOGIT_PER_RATING_SD = 0.25
# Ratings of 7, 7 and 7.1 say that the players are alike, not that a tenth is a lot.
MIN_RELATIVE_SPREAD = 0.1
# Ranks or ratings may count for more or less in a league than is assumed, by about these fractions. Real tournaments
# differ threefold for ranks. More freedom has a price: luck alone stretches or flattens the scale further.
RANK_SCALE_SD, RATING_SCALE_SD = 0.35, 0.15
# What one more average player adds on the pitch, and how far sports differ: seven equals beat six two times in three.
HEAD_WORTH, HEAD_SD = 1.0, 0.5


@dataclass(frozen=True)
class Prior:
    """A normal belief about one player's strength. `scale_sd` is the doubt about the scale that it came from."""

    mean: float = 0.0
    sd: float = PLAYER_SD
    scale_sd: float = RATING_SCALE_SD


@dataclass(frozen=True)
class RatingScale:
    """Converts between a league's ratings and strengths. A league without ratings gets a scale of about 1 to 10."""

    centre: float = 5.0
    spread: float = 2.0

    @classmethod
    def of(cls, ratings: Iterable[float | None]) -> Self:
        known = [rating for rating in ratings if rating is not None]
        if not any(known):
            return cls(centre=0.0) if known else cls()
        centre = fmean(known)
        return cls(centre, max(pstdev(known), MIN_RELATIVE_SPREAD * centre))

    def strength(self, rating: float) -> float:
        return (rating - self.centre) / self.spread * LOGIT_PER_RATING_SD

    def rating(self, strength: float) -> float:
        return max(0.0, self.centre + self.width(strength))

    def width(self, logits: float) -> float:
        """A difference or a standard deviation, in rating points."""
        return logits / LOGIT_PER_RATING_SD * self.spread


def rank_prior(facts: PlayerFacts) -> Prior:
    return Prior(*calibrated.prior(facts), RANK_SCALE_SD)


def priors_from_ranks(ranks: Mapping[Key, float | None]) -> dict[Key, Prior]:
    """What a league believes of players of whom it knows an entered rank at most."""
    guess = guessed_rank([points for points in ranks.values() if points is not None])
    return {
        key: rank_prior(PlayerFacts("", *guess) if points is None else PlayerFacts("", points, "entered"))
        for key, points in ranks.items()
    }


def priors_from_ratings(ratings: Mapping[Key, float | None]) -> tuple[dict[Key, Prior], RatingScale]:
    """Priors from ratings on any scale, and the scale that turns learned strengths back into ratings."""
    scale = RatingScale.of(ratings.values())
    rated = {key: Prior(scale.strength(rating)) for key, rating in ratings.items() if rating is not None}
    unrated = _one_of([prior.mean for prior in rated.values()])
    return {key: rated.get(key, unrated) for key in ratings}, scale


def head_prior(players: Iterable[Prior]) -> Prior:
    """What a player on the pitch counts for besides their strength, so that an average one adds `HEAD_WORTH`."""
    return Prior(HEAD_WORTH - fmean([player.mean for player in players] or [0.0]), HEAD_SD)


def _one_of(strengths: list[float]) -> Prior:
    """Somebody who could be any of these players."""
    if not strengths:
        return Prior()
    return Prior(fmean(strengths), math.hypot(PLAYER_SD, pstdev(strengths)))
