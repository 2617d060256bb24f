"""Imports a results file. Reading it and working out what it changes come before the lock."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from rosters import files
from rosters.common import access
from rosters.common.seen import require_seen
from rosters.files.results import ResultsFile, read_results_file
from rosters.models import Membership, Player
from squads.events.services import record_event
from squads.models import Appearance, Event, Result, ResultChange
from squads.results.imports.games import Comparison, listed_games
from squads.results.imports.names import Someone
from squads.results.imports.plan import ImportSummary, OnDifference, Plan
from squads.results.services import recording

BATCH_SIZE = 2000
CHANGED_SINCE = "The file or the league’s games have changed since that preview. Check the file again."


def import_results(
    member: Membership,
    source: str | bytes,
    *,
    encoding: str | None = None,
    undated_at: datetime | None = None,
    on_difference: str = OnDifference.LEAVE,
    preview: bool = False,
    seen: str | None = None,
) -> ImportSummary:
    """All of the file or none of it. A preview says what would happen; give its `version` as `seen` to hold to that."""
    league, choice = member.league, OnDifference(on_difference)
    try:
        file = read_results_file(source, encoding=encoding)
        games = listed_games(league, file.games, undated_at or timezone.now())
    except files.ReadError as error:
        raise ValidationError({"file": [str(problem) for problem in error.problems]}) from error
    plan = Plan(league, games, choice)
    if preview:
        return _summary(plan, file)
    with access.locked(member):
        if league.version != plan.league_version:
            plan = Plan(league, games, choice)
        require_seen(seen, plan.summary.version, CHANGED_SINCE)
        Player.objects.bulk_create(plan.newcomers.values())
        if plan.additions:
            _add(member, plan)
        for found in plan.corrections:
            _correct(member, plan, found)
    return _summary(plan, file)


def _summary(plan: Plan, file: ResultsFile) -> ImportSummary:
    return replace(plan.summary, columns=file.columns, notes=file.notes)


def _players(plan: Plan, team: Iterable[Someone]) -> list[Player]:
    return [plan.names.players[each] if isinstance(each, int) else plan.newcomers[each] for each in team]


def _add(member: Membership, plan: Plan) -> None:
    """A game from another league's export keeps its identity."""
    taken = {"", *(stored.game.uid for stored in plan.matching.stored)}
    for game in plan.additions:
        game.result.source_file = plan.matching.source_file
        if game.uid not in taken:
            game.result.uid = game.uid
            taken.add(game.uid)
    results = Result.objects.bulk_create((game.result for game in plan.additions), BATCH_SIZE)
    seats = [
        (game.result.pk, player.pk, side)
        for game in plan.additions
        for side, keys in enumerate(game.teams)
        for player in _players(plan, plan.names.who(keys))
    ]
    _insert(Appearance, ["result_id", "player_id", "side"], seats)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    log = [
        (one.pk, str(one), ResultChange.Action.IMPORTED.value, member.league_id, member.user_id, now) for one in results
    ]
    _insert(ResultChange, ["result_id", "detail", "action", "league_id", "user_id", "created_at"], log)
    member.league.touch()
    record_event(member.league, Event.Kind.RESULTS_IMPORTED)


def _insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """There can be 200,000 rows, and `bulk_create` would hold the lock several times as long."""
    table, *names = map(connection.ops.quote_name, [model._meta.db_table, *columns])
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})", rows)


def _correct(member: Membership, plan: Plan, found: Comparison) -> None:
    game = found.listed
    outcome = {"winner": found.winner, "scores": found.scores} if found.has_other_outcome else {}
    try:
        recording.correct(
            member,
            Result(pk=found.stored.game.id),
            teams=[_players(plan, team) for team in found.teams],
            played_at=game.result.played_at if found.has_other_time else None,
            fingerprint=game.result.fingerprint,
            source_file=plan.matching.source_file,
            source_key=game.key,
            **outcome,
        )
    except ValidationError as error:
        raise game.refusal(error.messages[0]) from error
