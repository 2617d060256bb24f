"""Runs the learner over a league's games, from what the league knew of its players beforehand."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from rosters.common.caching import across_results, per_league_reusing
from rosters.models import League
from rosters.players.services.ratings import mean_ratings
from squads.common.facts import league_facts
from squads.engine.lineups import calibrated
from squads.engine.prediction import Learned, Replay, replay, resume
from squads.engine.priors import LOGIT_PER_RATING_SD, Prior, RatingScale, priors_from_ratings
from squads.results.history import PlayedResult
from squads.results.records import league_records

CALIBRATED_POINTS = RatingScale(calibrated.MIDDLE, LOGIT_PER_RATING_SD / calibrated.LOGIT_PER_POINT)


@dataclass(frozen=True)
class Learning:
    """`priors` cover every player, and `replay` those who have played. `scale` turns logits into the league's unit."""

    games: tuple[PlayedResult, ...]
    priors: Mapping[int, Prior]
    scale: RatingScale
    replay: Replay[int]

    def belief(self, player: int) -> Prior | Learned:
        return self.replay.players.get(player) or self.priors.get(player, Prior())


@per_league_reusing
def league_learning(league: League, outdated: Learning | None) -> Learning:
    records = league_records(league)
    games, played = tuple(records.history), records.players
    priors, scale = _rank_priors(league, played) if league.is_lol else _rating_priors(league, played)
    starts = {pk: priors[pk] for pk in played}
    if outdated is None or not _leads_up_to(outdated, games, starts):
        return Learning(games, priors, scale, replay(games, starts, _sided(games)))
    newer = games[len(outdated.games) :]
    return Learning(games, priors, scale, resume(outdated.replay, newer, starts))


def _leads_up_to(earlier: Learning, games: tuple[PlayedResult, ...], starts: Mapping[int, Prior]) -> bool:
    """Whether a replay from the start would pass through the very state that the earlier one ended in."""
    return (
        earlier.games == games[: len(earlier.games)]
        and _sided(earlier.games) == _sided(games)
        and starts == {pk: earlier.priors[pk] for pk in earlier.replay.players}
    )


def _sided(games: tuple[PlayedResult, ...]) -> bool:
    return all(game.sided for game in games)


@across_results
def _priors_by_rank(league: League) -> dict[int, Prior]:
    return {pk: Prior(*calibrated.prior(facts)) for pk, facts in league_facts(league).items()}


def _rank_priors(league: League, played: list[int]) -> tuple[dict[int, Prior], RatingScale]:
    priors = _priors_by_rank(league)
    # Nothing is left of an erased player, who could have been any of the others.
    others = [priors[pk].mean for pk in played if pk in priors]
    erased = Prior(fmean(others or [0.0]), calibrated.PRIOR_SD["league"])
    return dict.fromkeys(played, erased) | priors, CALIBRATED_POINTS


def _rating_priors(league: League, played: list[int]) -> tuple[dict[int, Prior], RatingScale]:
    ratings = mean_ratings(league)
    everyone = [*league.players.order_by().values_list("pk", flat=True), *played]
    return priors_from_ratings({pk: ratings.get(pk) for pk in everyone})
