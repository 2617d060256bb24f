from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rosters.common.access import LOL, WRITE, league_view
from rosters.common.caching import own_player
from rosters.common.forms import cleaned
from rosters.common.links import public_url, redirect_back
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.lineups import services
from squads.lineups.display import shown_lineup
from squads.lineups.forms import AlternativeForm, SwapForm
from squads.lineups.oracle.reading import shown_report
from squads.models import TeamSheet
from squads.results.learning import learn
from squads.results.queries import shown_results
from squads.sheets.chat import chat_text
from squads.sheets.services import load_sheet, load_with_latest, with_latest

LINEUPS_A_PAGE = 15


def load_lineup(member: Membership, pk: int) -> TeamSheet:
    return load_sheet(member.league, TeamSheet.Kind.LINEUP, pk)


@league_view(kind=LOL)
def lineup(request: HttpRequest, member: Membership, pk: int, number: int | None = None) -> HttpResponse:
    sheet = load_with_latest(member.league, TeamSheet.Kind.LINEUP, pk)
    asked = sheet.latest if number is None else get_object_or_404(sheet.revisions, number=number)
    shown, link = shown_lineup(member.league, asked), public_url(sheet.get_public_path(), request)
    revision = shown.revision
    context = {
        "sheet": sheet,
        "revision": revision,
        "is_latest": revision == sheet.latest,
        "shown": shown,
        "link": link,
        "is_open": revision == sheet.latest and not shown_results(member.league, sheet.pk),
        "sections": shown_report(member.league, revision).sections(own_player(member)),
        "chat_text": chat_text(revision, link),
    }
    return render(request, "squads/lineups/lineup.html", context)


@league_view(kind=LOL)
def history(request: HttpRequest, member: Membership) -> HttpResponse:
    lineups = member.league.sheets.filter(kind=TeamSheet.Kind.LINEUP)
    page = page_of(request, lineups, LINEUPS_A_PAGE)
    return render(request, "squads/lineups/history.html", {"page": page, "sheets": with_latest(page)})


@league_view(methods=WRITE, kind=LOL, before_lock=learn)
def swap(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet, asked = load_lineup(member, pk), cleaned(SwapForm(request.POST))
    services.swap_seats(member, sheet, asked["revision"], asked["first"], asked["second"])
    return redirect_back(request, sheet.get_absolute_url())


@league_view(methods=WRITE, kind=LOL, before_lock=learn)
def take_alternative(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet, asked = load_lineup(member, pk), cleaned(AlternativeForm(request.POST))
    services.take_alternative(member, sheet, asked["revision"], asked["alternative"])
    return redirect(sheet)
