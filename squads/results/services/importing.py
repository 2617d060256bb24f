"""Imports a results file. Reading it and working out what it changes come before the lock."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone

from rosters import files
from rosters.common import access
from rosters.common.seen import require_seen
from rosters.files.results import ResultsFile, read_results_file
from rosters.models import Membership, Player
from squads.events.services import record_event
from squads.models import Event, Result, Scoreboard, ScoreLine
from squads.results.bulk import BATCH_SIZE, insert, store_games
from squads.results.figures import restamp
from squads.results.imports.games import Comparison, Listed, listed_games
from squads.results.imports.names import Someone
from squads.results.imports.plan import ImportSummary, OnDifference, Plan
from squads.results.services import recording

CHANGED_SINCE = "The file or the league’s games have changed since that preview. Check the file again."


def import_results(
    member: Membership,
    source: str | bytes | ResultsFile,
    *,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    undated_at: datetime | None = None,
    on_difference: str = OnDifference.LEAVE,
    preview: bool = False,
    seen: str | None = None,
) -> ImportSummary:
    """All of the file or none of it. A preview says what would happen; give its `version` as `seen` to hold to that."""
    league, choice = member.league, OnDifference(on_difference)
    try:
        file = source if isinstance(source, ResultsFile) else read_results_file(source, encoding=encoding, told=columns)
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
        if plan.completions:
            _complete(member, plan)
        if plan.additions or plan.completions:
            record_event(league, Event.Kind.RESULTS_IMPORTED)
    return _summary(plan, file)


def _summary(plan: Plan, file: ResultsFile) -> ImportSummary:
    return replace(plan.summary, columns=file.columns, notes=file.notes)


def _players(plan: Plan, team: Iterable[Someone]) -> list[Player]:
    return [plan.names.players[each] if isinstance(each, int) else plan.newcomers[each] for each in team]


def _add(member: Membership, plan: Plan) -> None:
    """A game from another league's export keeps its identity."""
    taken = {"", *(stored.uid for stored in plan.matching.stored)}
    for game in plan.additions:
        game.result.source_file = plan.matching.source_file
        if game.uid not in taken:
            game.result.uid = game.uid
            taken.add(game.uid)
    store_games(member, [(game.result, _seats(plan, game)) for game in plan.additions])
    _add_figures(member, plan, [(game.result.pk, game, False) for game in plan.additions if game.has_figures])


def _seats(plan: Plan, game: Listed) -> list[list[int]]:
    return [[player.pk for player in _players(plan, plan.names.who(keys))] for keys in game.teams]


def _complete(member: Membership, plan: Plan) -> None:
    """A game that is here without figures gets the file's."""
    _add_figures(member, plan, [(found.stored.game.id, found.listed, found.is_swapped) for found in plan.completions])
    restamp(member.league, [found.stored.game.id for found in plan.completions])


def _add_figures(member: Membership, plan: Plan, games: Sequence[tuple[int, Listed, bool]]) -> None:
    """Each game comes with its result's id, and whether the file has its teams the other way round."""
    scoreboards, lines = [], []
    for result_id, game, is_swapped in games:
        winner = game.source.winner
        scoreboards.append(
            Scoreboard(
                league=member.league,
                result_id=result_id,
                digest=game.digest,
                minutes=game.source.minutes,
                winner=None if winner is None else winner ^ is_swapped,
                added_by_id=member.user_id,
            )
        )
    Scoreboard.objects.bulk_create(scoreboards, BATCH_SIZE)
    for scoreboard, (_, game, is_swapped) in zip(scoreboards, games, strict=True):
        for side, (keys, team) in enumerate(zip(game.teams, game.source.teams, strict=True)):
            for player, seat in zip(_players(plan, plan.names.who(keys)), team.players, strict=True):
                if seat.figures and not player.is_erased:
                    lines.append((scoreboard.pk, player.pk, side ^ is_swapped, "", "", *seat.figures))
    insert(ScoreLine, ["scoreboard_id", "player_id", "side", "riot_id", "account_key", *files.Figures._fields], lines)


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
