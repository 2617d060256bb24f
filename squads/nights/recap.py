"""A night's story as plain data, worked out from its results as they stand now."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import F

from rosters.models import Player
from squads.models import Night, Result
from squads.models.results import Results
from squads.results.strengths import pregame_odds, shown_digits, strength_changes

UPSET_BELOW = 0.45  # Any closer to even, and it was a toss-up.
RISERS_NAMED = 3


@dataclass(frozen=True)
class PlayedGame:
    number: int
    result_id: int
    verdict: str  # Such as "Blue won".
    team_names: tuple[str, str]
    teams: list[list[str]]
    winner: int | None


@dataclass(frozen=True)
class PlayerRecord:
    player_id: int
    name: str
    wins: int
    losses: int
    ties: int


@dataclass(frozen=True)
class Upset:
    game: int
    team_name: str
    players: list[str]
    odds: float


@dataclass(frozen=True)
class Riser:
    player_id: int
    name: str
    gain: float


@dataclass(frozen=True)
class Recap:
    games: list[PlayedGame]
    records: list[PlayerRecord]  # The best first.
    upset: Upset | None
    risers: list[Riser]


def recap_of(night: Night, *, with_strengths: bool = False) -> Recap:
    """The upset and who rose follow from strengths, so they are only there for a reader who may see those."""
    results = list(results_of(night).with_players())
    games = [_game(number, result) for number, result in numbered(results)]
    if not (with_strengths and results):
        return Recap(games, _records(results), None, [])
    return Recap(games, _records(results), _upset(night, games), _risers(night, results))


def results_of(night: Night) -> Results:
    """Its standing results in the order of its rounds, each with that `round`."""
    # Not through the league: SQLite would then walk all of the league's results to find these few.
    tonight = Result.objects.standing().filter(revision__sheet__rounds__night=night)
    return tonight.annotate(round=F("revision__sheet__rounds__number")).order_by("round", "pk")


def numbered(results: Iterable[Any]) -> list[tuple[int, Result]]:
    """Takes `results_of` a night. Games that were played side by side share a number."""
    numbers: dict[int, int] = {}
    return [(numbers.setdefault(result.round, len(numbers) + 1), result) for result in results]


def _game(number: int, result: Result) -> PlayedGame:
    teams = [[player.name for player in side.players] for side in result.sides]
    return PlayedGame(number, result.pk, str(result), result.names, teams, result.winner)


def _records(results: list[Result]) -> list[PlayerRecord]:
    tallies: defaultdict[Player, Counter[str]] = defaultdict(Counter)
    for result in results:
        for side in result.sides:
            for player in side.players:
                tallies[player]["ties" if result.winner is None else "wins" if side.won else "losses"] += 1
    records = [
        PlayerRecord(player.pk, player.name, tally["wins"], tally["losses"], tally["ties"])
        for player, tally in tallies.items()
    ]
    return sorted(records, key=lambda each: (each.losses - each.wins, -each.wins, each.name.casefold()))


def _upset(night: Night, games: list[PlayedGame]) -> Upset | None:
    odds = pregame_odds(night.league)
    wins = [
        Upset(game.number, game.team_names[side], game.teams[side], 1 - first if side else first)
        for game in games
        if (side := game.winner) is not None and (first := odds.get(game.result_id)) is not None
    ]
    return min((win for win in wins if win.odds < UPSET_BELOW), key=lambda win: win.odds, default=None)


def _risers(night: Night, results: list[Result]) -> list[Riser]:
    names = {player.pk: player.name for result in results for side in result.sides for player in side.players}
    changes, digits = strength_changes(night.league, [result.pk for result in results]), shown_digits(night.league) + 1
    highest = sorted(changes, key=lambda pk: -changes[pk])[:RISERS_NAMED]
    return [Riser(pk, names[pk], gain) for pk in highest if (gain := round(changes[pk], digits)) > 0]
