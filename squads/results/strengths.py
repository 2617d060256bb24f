"""What a league's results say of its players: in Calibrated points, or on the organisers' scale in a rated league."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from rosters.common.caching import per_league
from rosters.models import League, Membership
from rosters.players.services.ratings import mean_ratings
from squads.common.charts import Reading, thinned
from squads.common.facts import league_facts
from squads.engine.lineups import calibrated
from squads.engine.lineups.facts import PlayerFacts
from squads.engine.prediction import History, Learned, Moment, team_odds
from squads.engine.priors import Prior
from squads.results.history import played_games
from squads.results.learning import Learning, league_learning


class Strength(NamedTuple):
    value: float
    margin: float  # One standard deviation.


def sees_strengths(member: Membership) -> bool:
    """A rated league's strengths and odds start from its ratings, and would give them away."""
    return member.league.is_lol or member.sees_ratings


@per_league
def learned_facts(league: League) -> Mapping[int, PlayerFacts]:
    facts = league_facts(league)
    if not played_games(league):
        return facts
    learned = league_learning(league).replay.players
    return {
        pk: replace(known, learned=learned[pk].offset, learned_sd=learned[pk].sd) if pk in learned else known
        for pk, known in facts.items()
    }


@per_league
def draw_ratings(league: League) -> Mapping[int, float]:
    """What draws balance by. Whoever has no rating, given or learned, is left out."""
    if league.is_lol:
        return {pk: round(max(0.0, calibrated.strength(facts)), 1) for pk, facts in learned_facts(league).items()}
    ratings = mean_ratings(league)
    if league.draw_by_learned:
        learning = league_learning(league)
        digits = shown_digits(league) + 1
        for pk, learned in learning.replay.players.items():
            ratings[pk] = round(learning.scale.rating(learned.mean), digits)
    return ratings


def draw_odds(league: League, ids_a: Iterable[int], ids_b: Iterable[int], *, on_pitch: bool = False) -> float:
    """The chance that the first team beats the second. Each needs a player. Extra players rotate unless `on_pitch`."""
    learning = league_learning(league)
    first, second = ([learning.belief(pk) for pk in ids] for ids in (ids_a, ids_b))
    return team_odds(first, second, learning.head if on_pitch else None)


def head_worth(league: League) -> float:
    """What to add to each rating, so that equal totals on the pitch are even odds whatever the teams' sizes."""
    learning = league_learning(league)
    return round(learning.scale.width(learning.head.mean) - learning.scale.centre, shown_digits(league) + 1)


def shown_digits(league: League) -> int:
    """The decimals worth showing on the league's scale: one for ratings of 1 to 10, none for four-digit ones."""
    spread = league_learning(league).scale.spread
    return max(0, 1 - math.floor(math.log10(spread)))


def strengths_of(league: League, players: Iterable[int], after_games: int | None = None) -> dict[int, Strength]:
    """Now, or as of each player's last game among the league's first `after_games`."""
    learning = league_learning(league)
    if after_games is None or after_games >= len(learning.games):
        return {pk: _shown(learning, learning.belief(pk)) for pk in players}
    return {pk: _shown(learning, _belief_before(learning, pk, after_games)) for pk in players}


def strength_over_time(league: League, player: int) -> list[Reading]:
    """The player's strength before their first game and after each one, thinned if many. Empty with no game."""
    learning = league_learning(league)
    if not (moments := _moments(learning, player)):
        return []
    start = learning.priors[player]
    return [
        Reading(learning.games[moment.game].played_at, *_shown(learning, moment))
        for moment in thinned([Moment(moments[0].game, start.mean, start.sd), *moments])
    ]


@per_league
def pregame_odds(league: League) -> Mapping[int, float]:
    """Side 0's chance by the id of each standing result: as published, or else from the games before it."""
    learning = league_learning(league)
    return {
        game.id: odds if game.published_odds is None else game.published_odds
        for game, odds in zip(learning.games, learning.replay.odds, strict=True)
    }


def strength_changes(league: League, result_ids: Collection[int]) -> dict[int, float]:
    """By player id, how far these games moved each of their players."""
    learning, wanted = league_learning(league), set(result_ids)
    changes: dict[int, float] = {}
    for place, game in enumerate(learning.games):
        if game.id in wanted:
            for pk in (*game.team_a, *game.team_b):
                step = _belief_before(learning, pk, place + 1).mean - _belief_before(learning, pk, place).mean
                changes[pk] = changes.get(pk, 0.0) + learning.scale.width(step)
    return changes


def _moments(learning: Learning, player: int) -> History:
    learned = learning.replay.players.get(player)
    return learned.history if learned else History()


def _belief_before(learning: Learning, player: int, place: int) -> Prior | Moment:
    moments = _moments(learning, player)
    earlier = bisect_left(moments, place, key=lambda moment: moment.game)
    return moments[earlier - 1] if earlier else learning.priors.get(player, Prior())


def _shown(learning: Learning, belief: Prior | Learned | Moment) -> Strength:
    return Strength(learning.scale.rating(belief.mean), learning.scale.width(belief.sd))
