from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject

from rosters.access import LOL, WRITE, league_view
from rosters.forms.refusals import cleaned
from rosters.links import public_url, redirect_back
from rosters.models import Membership
from rosters.views.paging import page_of
from squads import sheets
from squads.lineups import services
from squads.lineups.chat import chat_text
from squads.lineups.display import ShownLineUp
from squads.lineups.forms import AlternativeForm, SwapForm
from squads.models import TeamSheet
from squads.oracle.reading import read_report
from squads.results.recording import sheet_results

LINEUPS_A_PAGE = 15


def load_lineup(member: Membership, pk: int) -> TeamSheet:
    return sheets.load_sheet(member.league, TeamSheet.Kind.LINEUP, pk)


@league_view(kind=LOL)
def lineup(request: HttpRequest, member: Membership, pk: int, number: int | None = None) -> HttpResponse:
    sheet = load_lineup(member, pk)
    revision = sheet.latest if number is None else get_object_or_404(sheet.revisions, number=number)
    link = public_url(sheet.get_public_path(), request)
    context = {
        "sheet": sheet,
        "revision": revision,
        "is_latest": revision == sheet.latest,
        "shown": ShownLineUp(revision),
        "link": link,
        # Worked out only if the page's shared parts have to be rendered.
        "is_open": SimpleLazyObject(lambda: revision == sheet.latest and not sheet_results(sheet.pk)),
        "sections": SimpleLazyObject(lambda: read_report(revision, member.player)),
        "chat_text": SimpleLazyObject(lambda: chat_text(revision, link)),
    }
    return render(request, "squads/lineups/lineup.html", context)


@league_view(kind=LOL)
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    lineups = member.league.sheets.filter(kind=TeamSheet.Kind.LINEUP)
    page = page_of(request, lineups, LINEUPS_A_PAGE)
    return render(request, "squads/lineups/history.html", {"page": page, "sheets": sheets.with_latest(page)})


@league_view(methods=WRITE, kind=LOL)
def swap(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet, asked = load_lineup(member, pk), cleaned(SwapForm(request.POST))
    services.swap_seats(member, sheet, asked["revision"], asked["first"], asked["second"])
    return redirect_back(request, sheet.get_absolute_url())


@league_view(methods=WRITE, kind=LOL)
def take_alternative(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet, asked = load_lineup(member, pk), cleaned(AlternativeForm(request.POST))
    services.take_alternative(member, sheet, asked["revision"], asked["alternative"])
    return redirect(sheet)
