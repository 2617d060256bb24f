"""What is known of each game beyond its result, held in memory beside the league's history."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, assert_never

from django.db.models import QuerySet

from rosters.common.caching import per_league
from rosters.files.figures import NUMBERS
from rosters.models import League
from squads.engine.performance import Figure, StatLine, performances
from squads.models import Result, ScoreLine
from squads.results.history import at_least, played_games


class Line(NamedTuple):
    """A `ScoreLine`, in far less memory."""

    player_id: int | None
    side: int
    role: str
    champion: str
    kills: int | None
    deaths: int | None
    assists: int | None
    cs: int | None
    gold: int | None
    damage: int | None
    vision: int | None


class Standout(NamedTuple):
    player_id: int
    reason: str  # Such as "a vision score of 71".


@dataclass(eq=False)
class GameFigures:
    """A game that changes is read into a new one of these, so what is worked out from one holds for good."""

    stamp: str
    winner: int | None
    lines: tuple[Line, ...] = ()

    @cached_property
    def standout(self) -> Standout | None:
        """The winner who did most, against their team-mates and for their role. A tie has two sides to choose from."""
        best, to_beat = None, 0.0
        for side in (0, 1) if self.winner is None else (self.winner,):
            team = [line for line in self.lines if line.side == side]
            for line, performance in zip(team, performances([StatLine.of(line) for line in team]) or (), strict=False):
                if line.player_id and performance.score > to_beat:
                    best, to_beat = Standout(line.player_id, _reason(performance.reason, line, team)), performance.score
        return best

    @cached_property
    def highest(self) -> dict[str, int]:
        """Of each figure, among the league's players."""
        columns = zip(Line._fields, zip(*(line for line in self.lines if line.player_id), strict=True), strict=False)
        return {key: max(filter(None, values), default=0) for key, values in columns if key in NUMBERS}


def _reason(figure: Figure, line: Line, team: Sequence[Line]) -> str:
    match figure:
        case Figure.GOLD:
            return f"{line.gold:,} gold"
        case Figure.DAMAGE:
            return f"{line.damage:,} damage to champions"
        case Figure.KDA:
            return f"a K/D/A of {line.kills}/{line.deaths}/{line.assists}"
        case Figure.VISION:
            return f"a vision score of {line.vision}"
        case Figure.KILL_PARTICIPATION:
            kills = sum(each.kills or 0 for each in team)
            return f"a hand in {min((line.kills or 0) + (line.assists or 0), kills)} of the team’s {kills} kills"
        case _:
            assert_never(figure)


@per_league
def league_figures(league: League) -> dict[int, GameFigures]:
    """By the id of each standing result. Only those that have changed are read again."""
    stamps = {game.id: game.stamp for game in played_games(league)}
    games = {pk: game for pk, game in (league_figures.last(league) or {}).items() if stamps.get(pk) == game.stamp}
    if changed := [pk for pk in stamps if pk not in games]:
        games = read_figures(at_least(league.results.standing(), changed)) | games
    return games


def read_figures(results: QuerySet[Result]) -> dict[int, GameFigures]:
    results = results.order_by()
    games: dict[int, GameFigures] = defaultdict(lambda: GameFigures("", None))  # For one recorded meanwhile.
    games |= {pk: GameFigures(stamp, winner) for pk, stamp, winner in results.values_list("pk", "stamp", "winner")}
    lines = ScoreLine.objects.filter(scoreboard__result__in=results).order_by("side", "pk")
    for pk, *values in lines.values_list("scoreboard__result", *Line._fields).iterator():
        games[pk].lines += (Line(*values),)
    return dict(games)
