"""A game as a file lists it, one as the league has it, and how the two differ."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property

from django.core.exceptions import ValidationError
from django.utils import timezone

from rosters import files
from rosters.files.figures import game_digest
from rosters.models import League
from rosters.players.services.players import name_key
from rosters.tokens import digest
from squads.models import Result
from squads.models.results import MAX_KEY, MAX_TEAM_NAME, MAX_UID
from squads.results.backtest import OUTCOME_BY_WINNER
from squads.results.checks import Scores, check_result, check_sides
from squads.results.history import PlayedResult, played_games, read_games
from squads.results.imports.names import Names, Someone, overlap

WINNER_BY_OUTCOME = {outcome: winner for winner, outcome in OUTCOME_BY_WINNER.items()}


@dataclass(frozen=True, eq=False)
class Listed:
    """`teams` are the keys of the players' names. `result` is unsaved, and is what would be stored if it is new."""

    source: files.FileGame
    teams: Sequence[Sequence[str]]
    result: Result

    @property
    def key(self) -> str:
        return self.result.source_key

    @property
    def uid(self) -> str:
        return self.source.uid[:MAX_UID]

    @property
    def minute(self) -> datetime | None:
        return minute_of(self.result.played_at) if self.source.played_at else None

    @property
    def has_figures(self) -> bool:
        return any(seat.figures for team in self.source.teams for seat in team.players)

    @cached_property
    def digest(self) -> str:
        """What a replay of the game would have."""
        if (winner := self.source.winner) is None:
            return ""
        teams = [[seat.figures for seat in team.players] for team in self.source.teams]
        return game_digest(teams[winner], teams[1 - winner])

    def refusal(self, reason: str) -> ValidationError:
        return ValidationError({"file": str(files.Note(self.source.line, reason))})


@dataclass(frozen=True, eq=False)
class Stored:
    game: PlayedResult
    uid: str
    name_a: str
    name_b: str
    fingerprint: str
    source_file: str
    source_key: str
    digest: str | None  # Its scoreboard's, if it has one.

    @property
    def names(self) -> tuple[str, str]:
        return self.name_a, self.name_b

    @property
    def teams(self) -> tuple[Sequence[int], Sequence[int]]:
        return self.game.team_a, self.game.team_b

    @property
    def winner(self) -> int | None:
        return WINNER_BY_OUTCOME[self.game.outcome]

    @property
    def minute(self) -> datetime:
        return minute_of(self.game.played_at)


class Comparison:
    """What the file says of a stored game, with its teams in the stored order. What it leaves unsaid stands."""

    def __init__(self, listed: Listed, stored: Stored, names: Names) -> None:
        self.listed, self.stored = listed, stored
        as_listed, swapped = (
            [names.who_among(keys, team) for keys, team in zip(teams, stored.teams, strict=True)]
            for teams in (listed.teams, listed.teams[::-1])
        )
        self.is_swapped = is_swapped = overlap(swapped, stored.teams) > overlap(as_listed, stored.teams)
        self.teams: list[list[Someone]] = swapped if is_swapped else as_listed
        self.seats = max(sum(map(len, self.teams)), sum(map(len, stored.teams)))
        self.other_names = self.seats - overlap(self.teams, stored.teams)

        winner, scores = listed.result.winner, listed.result.scores
        self.winner = 1 - winner if is_swapped and winner is not None else winner
        self.scores: Scores = (scores[1], scores[0]) if is_swapped and scores else scores
        self.has_other_outcome = self.winner != stored.winner or self.scores not in (None, stored.game.scores)
        self.has_other_time = listed.minute not in (None, stored.minute)

    @property
    def differences(self) -> int:
        return self.other_names + self.has_other_outcome + self.has_other_time


def listed_games(league: League, games: Sequence[files.FileGame], undated_at: datetime) -> list[Listed]:
    """An undated game takes the time of the one before it. Games with one time count in the order stored."""
    played_at, key_of = next((game.played_at for game in games if game.played_at), undated_at), cache(name_key)
    found = []
    for game in games:
        played_at = game.played_at or played_at
        first, second = game.teams
        teams = [[key_of(seat.name) for seat in team.players] for team in game.teams]
        has_scores = first.score is not None and second.score is not None
        result = Result(
            league=league,
            name_a=_team_name(first),
            name_b=_team_name(second),
            played_at=played_at if played_at.tzinfo else timezone.make_aware(played_at),
            winner=game.winner,
            score_a=first.score if has_scores else None,
            score_b=second.score if has_scores else None,
            source_key=_label(game)[:MAX_KEY],
            fingerprint=_fingerprint(game, teams),
        )
        found.append(Listed(game, teams, result))
        try:
            check_sides(*teams)
            check_result(result)
        except ValidationError as error:
            raise found[-1].refusal(error.messages[0]) from error
    return found


def stored_games(league: League) -> list[Stored]:
    """Voided ones too, in the order that they were stored."""
    games = {game.id: game for game in played_games(league)} | read_games(league.results.filter(is_voided=True))
    rows = league.results.order_by("pk").values_list(
        "pk", "uid", "name_a", "name_b", "fingerprint", "source_file", "source_key", "scoreboard__digest"
    )
    return [Stored(games[pk], *identity) for pk, *identity in rows if pk in games]


def minute_of(moment: datetime) -> datetime:
    """A spreadsheet drops the seconds."""
    return moment.astimezone(UTC).replace(second=0, microsecond=0)


def _label(game: files.FileGame) -> str:
    """A file without ids numbers each date's games from 1."""
    return game.key if game.has_id or not game.played_at else f"{game.key} of {game.played_at}"


def _team_name(team: files.FileTeam) -> str:
    label = team.label[:MAX_TEAM_NAME]
    return label.capitalize() if label.islower() else label


def _fingerprint(game: files.FileGame, teams: Sequence[Sequence[str]]) -> str:
    """Of all that the file says, and of nothing else, so that it outlasts corrections and renamings."""
    sides = [(sorted(teams[side]), game.winner == side, team.score) for side, team in enumerate(game.teams)]
    return digest(json.dumps([game.has_id and game.key, sorted(sides), str(game.played_at)]))
