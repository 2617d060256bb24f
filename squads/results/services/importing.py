"""Adds the games of a results file that the league does not have yet."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from rosters import files
from rosters.models import League, Membership, Player
from rosters.models.players import MAX_ENTERED_RANK
from rosters.players.services import players as player_service
from rosters.players.services.players import name_key
from rosters.tokens import digest
from squads.events.services import record_event
from squads.models import Appearance, Event, Result, ResultChange
from squads.models.results import MAX_TEAM_NAME
from squads.results.checks import check_result, check_sides, require_room
from squads.results.exporting import ERASED_FILE_NAME, file_name
from squads.results.history import played_games

BATCH_SIZE = 2000

Candidate = tuple[files.FileGame, Result]


@dataclass(frozen=True)
class ImportSummary:
    added: int
    already_here: int
    undated: int
    new_players: list[str]


def import_results(
    member: Membership,
    source: str | bytes,
    *,
    encoding: str | None = None,
    undated_at: datetime | None = None,
    preview: bool = False,
) -> ImportSummary:
    """All of the file or none of it. A preview says what would happen and changes nothing."""
    league = member.league
    try:
        games = files.read_results(source, encoding=encoding)
    except files.ReadError as error:
        raise ValidationError({"file": [str(problem) for problem in error.problems]}) from error
    candidates = _candidates(league, games, undated_at or timezone.now())
    with transaction.atomic():
        league.lock()
        league.refresh_from_db(fields=["version"])
        players = {name_key(file_name(player)): player for player in Player.with_erased.filter(league=league)}
        new = _unknown(league, candidates, players)
        newcomers = _newcomers(league, (game for game, _ in new), players)
        require_room(league, len(new))
        if newcomers:  # Former players count here, since the learner's memory grows with everyone who has played.
            player_service.require_room(league, len(newcomers) + sum(each.is_erased for each in players.values()))
        if new and not preview:
            Player.objects.bulk_create(newcomers.values())
            _store(member, new, players | newcomers)
    undated = sum(game.played_at is None for game, _ in new)
    names = [player.name for player in newcomers.values() if not player.is_erased]
    return ImportSummary(len(new), len(games) - len(new), undated, names)


def _candidates(league: League, games: Sequence[files.FileGame], undated_at: datetime) -> list[Candidate]:
    """An undated game takes the time of the one before it. Games with one time count in the order stored."""
    played_at = next((game.played_at for game in games if game.played_at), undated_at)
    candidates = []
    for game in games:
        played_at = game.played_at or played_at
        first, second = game.teams
        has_scores = first.score is not None and second.score is not None
        result = Result(
            league=league,
            name_a=_team_name(first),
            name_b=_team_name(second),
            played_at=played_at if played_at.tzinfo else timezone.make_aware(played_at),
            winner=game.winner,
            score_a=first.score if has_scores else None,
            score_b=second.score if has_scores else None,
            fingerprint=_fingerprint(game),
        )
        try:
            check_sides(*_names(game))
            check_result(result)
        except ValidationError as error:
            raise ValidationError({"file": str(files.Note(game.line, error.messages[0]))}) from error
        candidates.append((game, result))
    return candidates


def _team_name(team: files.FileTeam) -> str:
    label = team.label[:MAX_TEAM_NAME]
    return label.capitalize() if label.islower() else label


def _names(game: files.FileGame) -> list[list[str]]:
    return [[name_key(seat.name) for seat in team.players] for team in game.teams]


def _fingerprint(game: files.FileGame) -> str:
    """Taken from the file alone, so that it outlasts corrections and renamings.

    Files without dates often all start at game 1, so there the winner must match too.
    """
    teams = [sorted(names) for names in _names(game)]
    winners = None if game.winner is None else teams[game.winner]
    return digest(json.dumps([game.key, sorted(teams), str(game.played_at or winners)]))


def _unknown(league: League, candidates: Sequence[Candidate], players: dict[str, Player]) -> list[Candidate]:
    """A game is known if it was imported before, or if one with the same time and teams stands, as in an export."""
    imported = dict(league.results.exclude(fingerprint="").values_list("fingerprint", "pk"))
    matched = {imported.get(result.fingerprint) for _, result in candidates}
    standing = Counter(
        _meeting(game.played_at, [game.team_a, game.team_b]) for game in played_games(league) if game.id not in matched
    )
    unknown = []
    for game, result in candidates:
        if result.fingerprint in imported:
            continue
        teams = [[players[name].pk if name in players else None for name in names] for names in _names(game)]
        meeting = _meeting(result.played_at, teams)
        if game.played_at and standing[meeting]:
            standing[meeting] -= 1
        else:
            unknown.append((game, result))
    return unknown


def _meeting(played_at: datetime, teams: Iterable[Iterable[int | None]]) -> tuple[object, ...]:
    return played_at.astimezone(UTC), frozenset(map(frozenset, teams))


def _newcomers(league: League, games: Iterable[files.FileGame], players: dict[str, Player]) -> dict[str, Player]:
    """Each starts from the first rank that the file gives them."""
    newcomers: dict[str, Player] = {}
    for name, rank in (seat for game in games for team in game.teams for seat in team.players):
        if (key := name_key(name)) not in players:
            if key not in newcomers:
                newcomers[key] = Player(league=league, name=name, is_erased=bool(ERASED_FILE_NAME.fullmatch(name)))
            player = newcomers[key]
            if league.is_lol and rank is not None and player.entered_rank is None:
                player.entered_rank = min(rank, MAX_ENTERED_RANK)
    return newcomers


def _store(member: Membership, new: Sequence[Candidate], players: dict[str, Player]) -> None:
    results = Result.objects.bulk_create((result for _, result in new), BATCH_SIZE)
    appearances = (
        Appearance(result_id=result.pk, player_id=players[name].pk, side=side)
        for game, result in new
        for side, names in enumerate(_names(game))
        for name in names
    )
    Appearance.objects.bulk_create(appearances, BATCH_SIZE)
    log = {"league_id": member.league_id, "user_id": member.user_id, "action": ResultChange.Action.IMPORTED}
    ResultChange.objects.bulk_create((ResultChange(result=one, detail=str(one), **log) for one in results), BATCH_SIZE)
    member.league.touch()
    record_event(member.league, Event.Kind.RESULTS_IMPORTED)
