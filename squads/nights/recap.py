"""A night's story as plain data, worked out from its results as they stand now."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rosters.models import Player
from squads.honours.night import Honour, night_honours
from squads.models import Night, Result
from squads.models.results import Results
from squads.nights.evening import Evening
from squads.nights.matches import NamedRow, table_of
from squads.results.strengths import pregame_odds, shown_digits, strength_changes

UPSET_BELOW = 0.45  # Any closer to even, and it was a toss-up.
RISERS_NAMED = 3


@dataclass(frozen=True)
class RecapGame:
    number: int
    result_id: int
    verdict: str  # Such as "Blue won".
    headline: str  # The verdict, which among three or more teams also says whom they met.
    team_names: tuple[str, str]
    teams: list[list[str]]
    winner: int | None
    note: str
    voted_best: list[Player]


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
    games: list[RecapGame]
    records: list[PlayerRecord]  # The best first.
    upset: Upset | None
    risers: list[Riser]
    tables: list[list[NamedRow]]
    honours: list[Honour]
    shareable_honours: list[Honour]  # For Discord and the picture.

    @property
    def has_ties(self) -> bool:
        return any(game.winner is None for game in self.games)


def recap_of(night: Night, *, with_strengths: bool = False) -> Recap:
    """The upset and who rose follow from strengths, so they are only there for a reader who may see those."""
    played = numbered(Evening(night), results_of(night).with_players())
    results = [result for _, result in played]
    honours = night_honours(night.league, {result.pk for result in results})
    games = [_game(number, result, honours.voted_best.get(result.pk, [])) for number, result in played]
    upset, risers = (_upset(night, games), _risers(night, results)) if with_strengths and results else (None, [])
    return Recap(games, _records(results), upset, risers, _tables(results), honours.everything, honours.shareable)


def numbered(evening: Evening, results: Iterable[Result]) -> list[tuple[int, Result]]:
    """In order. One that was recorded after the evening was read is left out."""
    numbers = evening.game_numbers
    games = [(numbers[result.pk], result) for result in results if result.pk in numbers]
    return sorted(games, key=lambda game: (game[0], game[1].pk))


def results_of(night: Night) -> Results:
    # Not through the league: SQLite would then walk all of the league's results to find these few.
    return Result.objects.standing().filter(revision__sheet__rounds__night=night)


def _tables(results: list[Result]) -> list[list[NamedRow]]:
    """One for each set of three or more teams."""
    by_sheet, names = defaultdict(list), {}
    for result in results:
        if result.revision and len(result.revision.team_names) > 2:
            by_sheet[result.revision.sheet_id].append(result)
            names[result.revision.sheet_id] = result.revision.team_names
    return [table_of(names[sheet], played) for sheet, played in by_sheet.items()]


def _game(number: int, result: Result, voted_best: list[Player]) -> RecapGame:
    teams = [[player.name for player in side.players] for side in result.sides]
    return RecapGame(
        number, result.pk, str(result), _headline(result), result.names, teams, result.winner, result.note, voted_best
    )


def _headline(result: Result) -> str:
    if not (result.revision and len(result.revision.team_names) > 2):
        return str(result)
    if result.winner is None:
        return f"{result} between {result.name_a} and {result.name_b}"
    return f"{result} against {result.names[1 - result.winner]}"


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
    return sorted(records, key=lambda each: (each.losses - each.wins, -each.wins, -each.ties, each.name.casefold()))


def _upset(night: Night, games: list[RecapGame]) -> Upset | None:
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
