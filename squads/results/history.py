"""A league's standing results in played order, held in memory: everything else is derived from this list."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import F, QuerySet

from rosters.common.caching import per_league
from rosters.files.game import are_sides
from rosters.models import League
from squads.engine import prediction
from squads.engine.margins import margins
from squads.engine.performance import StatLine
from squads.models import Appearance, Result, ScoreLine
from squads.results.backtest import OUTCOME_BY_WINNER

# Past this many changed games, one query for all is quicker than a list of ids.
MAX_FETCHED_BY_ID = 500
COLUMNS = ("pk", "stamp", "played_at", "winner", "published_odds", "name_a", "name_b", "score_a", "score_b")

Lines = dict[int, tuple[list[tuple[int | None, StatLine]], ...]]


class PlayedResult(prediction.Observation[int], frozen=True, kw_only=True, gc=False):
    """A result as the learner takes it. Its teams are player ids, in the order of their seats."""

    id: int
    stamp: str
    played_at: datetime
    sided: bool
    published_odds: float | None
    scores: tuple[float | None, float | None]


@per_league
def played_games(league: League) -> tuple[PlayedResult, ...]:
    stamps = dict(league.results.standing().values_list("pk", "stamp"))
    games = {game.id: game for game in played_games.last(league) or () if stamps.get(game.id) == game.stamp}
    if changed := [pk for pk in stamps if pk not in games]:
        games |= read_games(at_least(league.results.standing(), changed))
    return tuple(games[pk] for pk in stamps if pk in games)


def at_least(results: QuerySet[Result], ids: Collection[int]) -> QuerySet[Result]:
    """Those with these ids, or all of them where that is quicker."""
    return results.filter(pk__in=ids) if len(ids) <= MAX_FETCHED_BY_ID else results


def read_games(results: QuerySet[Result]) -> dict[int, PlayedResult]:
    results = results.order_by()
    # Stamps are read before players, so that a change in between leaves a game that looks outdated.
    rows = list(results.values_list(*COLUMNS, "on_pitch", "scoreboard"))
    lines = _read_lines(results) if any(row[-1] for row in rows) else {}
    sides: list[dict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
    # By id alone, PostgreSQL would walk every league's seats to hand over the first ones sooner.
    seats = Appearance.objects.filter(result__in=results).order_by("side", "pk")
    for pk, player_id, side in seats.values_list("result_id", "player_id", "side").iterator():
        sides[side][pk].append(player_id)
    return {
        pk: PlayedResult(
            team_a=tuple(sides[0][pk]),
            team_b=tuple(sides[1][pk]),
            outcome=OUTCOME_BY_WINNER[winner],
            on_pitch=on_pitch,
            margins=margins((sides[0][pk], sides[1][pk]), lines[pk]) if pk in lines else None,
            id=pk,
            stamp=stamp,
            played_at=played_at,
            sided=are_sides(name_a, name_b),
            published_odds=odds,
            scores=(score_a, score_b),
        )
        for pk, stamp, played_at, winner, odds, name_a, name_b, score_a, score_b, on_pitch, _ in rows
        if pk in sides[0]
    }


def _read_lines(results: QuerySet[Result]) -> Lines:
    """By result and then side. A scoreboard that an admin has overruled says nothing of how the game was won."""
    agreed = ScoreLine.objects.filter(scoreboard__result__in=results.filter(scoreboard__winner=F("winner")))
    rows = agreed.values_list("scoreboard__result", "side", "player", *StatLine._fields)
    lines: Lines = defaultdict(lambda: ([], []))
    for pk, side, player_id, *figures in rows.iterator():
        lines[pk][side].append((player_id, StatLine(*figures)))
    return lines
