"""Recording, correcting, voiding and restoring games. Each change is logged; one that changes nothing is not."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, assert_never

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rosters.common.seen import require_seen
from rosters.models import League, Membership, Player
from rosters.tokens import link_token
from squads.events.services import record_event
from squads.models import Appearance, Event, Night, Result, ResultChange, Revision, Round, TeamSheet
from squads.models.results import MAX_TEAM_NAME
from squads.results.checks import Scores, check_result, check_sides, require_room
from squads.results.figures import follow_players

Action = ResultChange.Action
Teams = Sequence[Sequence[Player]]

SKIPPED = "This game was skipped, so it takes no result."
CANCELLED = "This game’s night was cancelled, so it takes no result."


def side_names(league: League) -> tuple[str, str]:
    return ("Blue", "Red") if league.is_lol else ("Team A", "Team B")


def sheet_results(sheet_id: int) -> list[Result]:
    """The standing results on any of the sheet's revisions, oldest first."""
    return list(Result.objects.standing().filter(revision__sheet=sheet_id))


def why_not_played(sheet: TeamSheet) -> str | None:
    """A finished night still takes a result that is entered late."""
    for is_skipped, state in Round.objects.filter(sheets=sheet).order_by().values_list("is_skipped", "night__state"):
        if is_skipped or state == Night.State.CANCELLED:
            return SKIPPED if is_skipped else CANCELLED
    return None


@transaction.atomic
def record_game(
    member: Membership, teams: Teams, winner: int | None, scores: Scores = None, played_at: datetime | None = None
) -> Result:
    """A game that was played without a sheet. `winner` is 0, 1, or None for a tie."""
    member.league.lock()
    name_a, name_b = side_names(member.league)
    result = Result(league=member.league, name_a=name_a, name_b=name_b)
    return _create(member, result, teams, winner, scores, played_at or timezone.now())


@transaction.atomic
def record_on_sheet(
    member: Membership,
    revision: Revision,
    winner: int | None,
    *,
    teams: Sequence[int] = (0, 1),
    scores: Scores = None,
    played_at: datetime | None = None,
    after: int | None = None,
    only_latest: bool = False,
    seen: str | None = None,
) -> Result:
    """The game between two of a revision's teams. `winner` is one of their indexes, or None for a tie.

    If the game has a result already, this corrects it. `after` is the newest of the sheet's results that the
    caller had seen, or 0. With it, a draw's teams can play again, and a result that someone else has
    recorded since is never overwritten. `seen` is the stamp that the result had then. With `only_latest`, teams that
    have been replaced since take no result.
    """
    member.league.lock()
    if only_latest:
        latest = revision.sheet.revisions.values_list("number", flat=True).last()
        news = "These teams have changed, so nothing was recorded. Look at them again first."
        require_seen(revision.number, latest, news)
    first, second = _checked_pair(revision, teams, winner)
    scores = (scores[1], scores[0]) if scores and first != teams[0] else scores
    side = None if winner is None else int(winner == second)
    players = [[seat.player for seat in revision.teams[team]] for team in (first, second)]
    origin = _origin(revision, first, second)

    known = _same_game(revision, first, second, after)
    if known is None:
        if reason := why_not_played(revision.sheet):
            raise ValidationError(reason)
        # Dated by its teams, a result that is entered late still falls in its place. Later games may be weeks on.
        usual_time = timezone.now() if sheet_results(revision.sheet_id) else revision.sheet.created_at
        return _create(member, Result(league=member.league, **origin), players, side, scores, played_at or usual_time)
    if after is not None and known.pk > after:
        if known.winner != side or (scores and known.scores and scores != known.scores):
            raise ValidationError(f"Someone has just recorded this game: {known}. Correct it if that is wrong.")
        return correct(member, known, scores=scores or known.scores)
    if (known.winner, known.revision_id) != (side, revision.pk):
        _require_unchanged(known, seen)
    if known.revision_id != revision.pk:
        return correct(member, known, teams=players, winner=side, scores=scores, played_at=played_at, **origin)
    kept_scores = known.scores if known.winner == side else None
    return correct(member, known, winner=side, scores=scores or kept_scores, played_at=played_at)


@transaction.atomic
def record_as_played(
    member: Membership, revision: Revision, teams: Teams, winner: int, played_at: datetime | None = None
) -> Result:
    """The game of a line-up that has no result yet, whoever took its seats in the end."""
    member.league.lock()
    result = Result(league=member.league, **_origin(revision, 0, 1))
    result.published_odds = _odds_given(result, teams)
    return _create(member, result, teams, winner, None, played_at or revision.sheet.created_at)


@transaction.atomic
def correct(
    member: Membership, result: Result, *, teams: Teams | None = None, played_at: datetime | None = None, **changes: Any
) -> Result:
    """Change what is given, of `teams`, `played_at`, `winner` and `scores`, and leave the rest."""
    result = _locked(member, result)
    if "scores" in changes:
        changes["score_a"], changes["score_b"] = changes.pop("scores") or (None, None)
    changes["played_at"] = played_at or result.played_at
    before = str(result)
    changed = {field for field, value in changes.items() if getattr(result, field) != value}
    for field in changed:
        setattr(result, field, changes[field])
    check_result(result)

    notes = [f"{result} (was: {before})" if str(result) != before else str(result)]
    if "played_at" in changed:
        notes.append("time changed")
    if teams and _reseat(result, teams):
        notes.append("players changed")
        if "revision" not in changed:
            result.published_odds = _odds_given(result, teams)
    elif not changed:
        return result
    return _save(member, result, Action.CORRECTED, "; ".join(notes))


@transaction.atomic
def void(member: Membership, result: Result, seen: str | None = None) -> Result:
    result = _locked(member, result)
    if result.is_voided:
        return result
    _require_unchanged(result, seen)
    result.is_voided = True
    return _save(member, result, Action.VOIDED, str(result))


@transaction.atomic
def void_last_on_sheet(member: Membership, sheet: TeamSheet) -> None:
    member.league.lock()
    if results := sheet_results(sheet.pk):
        void(member, results[-1])


@transaction.atomic
def restore(member: Membership, result: Result, seen: str | None = None) -> Result:
    result = _locked(member, result)
    if not result.is_voided:
        return result
    _require_unchanged(result, seen)
    if result.revision and result.revision.sheet.rounds.filter(is_skipped=True).exists():
        raise ValidationError(SKIPPED)
    if result.lineup and sheet_results(result.lineup.pk):
        raise ValidationError("This line-up has another result now. Void that one first.")
    result.is_voided = False
    return _save(member, result, Action.RESTORED, str(result))


def _checked_pair(revision: Revision, teams: Sequence[int], winner: int | None) -> list[int]:
    if len(set(teams)) != 2 or not all(0 <= team < len(revision.team_names) for team in teams):
        raise ValidationError({"teams": "Choose two different teams of these."})
    if winner not in (None, *teams):
        raise ValidationError({"winner": "The winner must be one of the two teams that played."})
    return sorted(teams)


def _origin(revision: Revision, first: int, second: int) -> dict[str, Any]:
    return {
        "revision": revision,
        "team_a": first,
        "team_b": second,
        "name_a": revision.team_names[first][:MAX_TEAM_NAME],
        "name_b": revision.team_names[second][:MAX_TEAM_NAME],
        "on_pitch": revision.is_on_pitch,
        "published_odds": revision.odds if len(revision.team_names) == 2 else None,
    }


def _odds_given(result: Result, teams: Teams) -> float | None:
    """Published odds hold only for the teams that they were given for."""
    made = result.revision.teams if result.revision else []
    is_as_made = list(map(set, teams)) == [{seat.player for seat in team} for team in made]
    return result.revision.odds if result.revision and is_as_made else None


def _same_game(revision: Revision, first: int, second: int, after: int | None) -> Result | None:
    results = [each for each in sheet_results(revision.sheet_id) if (each.team_a, each.team_b) == (first, second)]
    match kind := TeamSheet.Kind(revision.sheet.kind):
        case TeamSheet.Kind.LINEUP:
            pass  # It has one result, whichever revision that is for.
        case TeamSheet.Kind.DRAW if after is None:
            results = [each for each in results if each.revision_id == revision.pk]
        case TeamSheet.Kind.DRAW:
            results = [each for each in results if each.pk > (after or 0)]
        case _:
            assert_never(kind)
    return results[-1] if results else None


def _require_unchanged(result: Result, seen: str | None) -> None:
    require_seen(seen, result.stamp, f"Someone has just changed this game: “{result}”. Look at it again first.")


def _locked(member: Membership, result: Result) -> Result:
    """The result as it is now that nobody else can change it."""
    member.league.lock()
    return member.league.results.get(pk=result.pk)


def _create(
    member: Membership, result: Result, teams: Teams, winner: int | None, scores: Scores, played_at: datetime
) -> Result:
    require_room(member.league, 1)
    result.winner, result.played_at = winner, played_at
    result.score_a, result.score_b = scores or (None, None)
    check_result(result)
    result.save()
    _reseat(result, teams)
    return _save(member, result, Action.RECORDED, str(result))


def _reseat(result: Result, teams: Teams) -> bool:
    """Put these players in the game. Says whether that changed anything."""
    check_sides(*teams)
    seats = [(player.pk, side) for side, team in enumerate(teams) for player in team]
    if set(seats) == set(result.appearances.values_list("player_id", "side")):
        return False
    follow_players(result, seats)
    staying = [pk for pk, _ in seats]
    result.votes.exclude(Q(voter__in=staying) | Q(voter=None), player__in=staying).delete()
    result.tallies.exclude(player__in=staying).delete()
    result.appearances.all().delete()
    Appearance.objects.bulk_create(Appearance(result=result, player_id=pk, side=side) for pk, side in seats)
    return True


def _save(member: Membership, result: Result, action: str, detail: str) -> Result:
    result.stamp = link_token()
    result.save()
    result.changes.create(league=member.league, action=action, detail=detail, user_id=member.user_id)
    member.league.touch()
    record_event(member.league, Event.Kind(f"result.{action}"), result=result.pk)
    return result
