"""Finding a league's saved draws."""

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404
from django.shortcuts import get_object_or_404

from rosters.models import League, Roster
from squads.models import Revision, TeamSheet
from squads.sheets.services import load_sheet


def draws_of(league: League) -> QuerySet[TeamSheet]:
    return league.sheets.filter(kind=TeamSheet.Kind.DRAW).select_related("roster")


def history(league: League) -> QuerySet[TeamSheet]:
    """Newest first, each with its latest `revision_number` and `team_names`, and how many `people` it began with."""
    revisions = Revision.objects.filter(sheet=OuterRef("pk"))
    latest = revisions.order_by("-number")[:1]
    return draws_of(league).annotate(
        revision_number=Subquery(latest.values("number")),
        team_names=Subquery(latest.values("team_names")),
        people=Subquery(revisions.filter(number=1).annotate(people=Count("seats")).values("people")),
    )


def load_draw(league: League, pk: int) -> TeamSheet:
    return load_sheet(league, TeamSheet.Kind.DRAW, pk)


def load_revision(sheet: TeamSheet, number: str | None) -> Revision:
    """The one that a link's `revision` asks for, or else the latest."""
    if number is None:
        return sheet.latest
    try:
        return get_object_or_404(sheet.revisions, number=number)
    except ValueError:
        raise Http404("There is no such revision.") from None


def last_revision(league: League, roster: Roster | None) -> Revision | None:
    sheet = draws_of(league).filter(roster=roster).first()
    return sheet.latest if sheet else None
