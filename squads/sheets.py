"""Publishing teams: the one way that line-ups and draws are stored."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max

from rosters.models import Membership
from squads.models import Revision, Seat, TeamSheet


@transaction.atomic
def publish(member: Membership, sheet: TeamSheet, seats: Sequence[Seat], **contents: Any) -> Revision:
    """Add a revision to a sheet, which may be new. The seats are numbered in the order given."""
    if sheet.pk is None:
        sheet.save()
        number = 1
    else:
        member.league.lock()
        number = sheet.revisions.aggregate(last=Max("number"))["last"] + 1
    revision = sheet.revisions.create(number=number, created_by_id=member.user_id, **contents)
    for place, seat in enumerate(seats):
        seat.revision, seat.number = revision, place
    revision.seating = Seat.objects.bulk_create(seats)
    sheet.latest = revision
    return revision
