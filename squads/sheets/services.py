"""Publishing teams: the one way that line-ups and draws are stored."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, OuterRef, Subquery
from django.shortcuts import get_list_or_404, get_object_or_404
from django.utils import timezone

from rosters.common.seen import require_seen
from rosters.models import League, Membership, Player
from squads.events.services import record_event
from squads.models import Event, Night, Revision, Seat, TeamSheet
from squads.results.services.recording import sheet_results

TEAMS_CHANGED = "Someone has just changed these teams. Look at them again first."


def load_sheet(league: League, kind: TeamSheet.Kind, pk: int) -> TeamSheet:
    return get_object_or_404(league.sheets.select_related("roster"), kind=kind, pk=pk)


def load_with_latest(league: League, kind: TeamSheet.Kind, pk: int) -> TeamSheet:
    """For showing, in one query. The revision's JSON is read only if it is asked for."""
    revisions = Revision.objects.filter(sheet=pk, sheet__league=league, sheet__kind=kind).select_related("sheet")
    [latest] = get_list_or_404(revisions.defer("inputs", "outcome", "report").order_by("-number")[:1])
    latest.sheet.league, latest.sheet.latest = league, latest
    return latest.sheet


@transaction.atomic
def publish(member: Membership, sheet: TeamSheet, seats: Sequence[Seat], **contents: Any) -> Revision:
    """Add a revision to a sheet, which may be new. The seats are numbered in the order given."""
    if sheet.pk is None:
        sheet.save()
        number = 1
    else:
        member.league.lock()
        number = sheet.revisions.aggregate(last=Max("number"))["last"] + 1
        member.league.nights.filter(rounds__sheets=sheet).update(changed_at=timezone.now())  # for their open pages
    revision = sheet.revisions.create(number=number, created_by_id=member.user_id, **contents)
    for place, seat in enumerate(seats):
        seat.revision, seat.number = revision, place
    revision.seating = Seat.objects.bulk_create(seats)
    sheet.latest = revision
    record_event(member.league, Event.Kind.TEAMS_PUBLISHED, **{sheet.kind: sheet.pk}, revision=number)
    return revision


def open_for_change(
    member: Membership, sheet: TeamSheet, seen: int | None, *, between_matches: bool = False
) -> Revision:
    """Call in a transaction. Returns the latest revision, unless it is not the one that the caller has seen,
    or the game has been played. A change that can be made `between_matches` is open to an evening's kept teams."""
    member.league.lock()
    revision = sheet.revisions.latest("number")
    require_seen(seen, revision.number, TEAMS_CHANGED, "revision")
    is_kept = between_matches and len(revision.team_names) > 2 and sheet.rounds.filter(night__state=Night.State.OPEN)
    if not is_kept and sheet_results(sheet.pk):
        raise ValidationError("These teams have a result. Void it to change them.")
    return revision


def with_latest(sheets: Iterable[TeamSheet]) -> list[TeamSheet]:
    """Load the latest revision of each, with its seats and players, in three queries."""
    by_id = {sheet.pk: sheet for sheet in sheets}
    last_number = Revision.objects.filter(sheet=OuterRef("sheet")).order_by("-number").values("number")[:1]
    revisions = Revision.objects.filter(sheet__in=by_id, number=Subquery(last_number)).defer("inputs", "report")
    latest = {revision.pk: revision for revision in revisions}
    for revision in latest.values():
        revision.seating, revision.sheet = [], by_id[revision.sheet_id]
        revision.sheet.latest = revision
    seats = list(Seat.objects.filter(revision__in=latest))
    players = Player.with_erased.order_by().in_bulk({seat.player_id for seat in seats})  # Mostly the same few.
    for seat in seats:
        seat.revision, seat.player = latest[seat.revision_id], players[seat.player_id]
        seat.revision.seating.append(seat)
    return list(by_id.values())
