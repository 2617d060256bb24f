"""The pages that anyone may open."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from riot_sync.models.archive import ROUGH_BYTES_A_MATCH
from rosters.common.access import memberships
from rosters.common.links import is_ours, public_url
from rosters.models.leagues import DEFAULT_HISTORY_DEPTH
from squads.engine.lineups import calibrated, classic
from squads.models import TeamSheet
from squads.sheets.public import public_groups
from squads.sheets.wall import wall_page


@login_not_required
@require_safe
def public_sheet(request: HttpRequest, token: str) -> HttpResponse:
    """Names and roles only: scores stay behind the league's login."""
    sheet = get_object_or_404(TeamSheet.objects.select_related("league"), token=token)
    if request.user.is_authenticated and memberships(request.user).filter(league=sheet.league).exists():
        return redirect(sheet)
    context = {"sheet": sheet, "revision": sheet.latest, "groups": public_groups(sheet.latest)}
    return render(request, "squads/sheets/public.html", context)


@login_not_required
@require_safe
def sheet_wall(request: HttpRequest, token: str) -> HttpResponse:
    sheet = get_object_or_404(TeamSheet.objects.select_related("league"), token=token)
    path, asked = sheet.get_public_path(), request.GET.get("back", "")
    back = asked if asked.startswith("/") and is_ours(request, asked) else path
    groups = public_groups(sheet.latest)
    return wall_page(request, sheet.league.name, [groups], link=public_url(path, request), back=back)


@login_not_required
@require_safe
def how_it_works(request: HttpRequest) -> HttpResponse:
    context = {
        "draws_only": request.GET.get("for") == "draws",
        "classic": classic,
        "calibrated": calibrated,
        "weights": list(classic.WEIGHTS.values()),
        "models": [calibrated.MODEL, classic.MODEL],
        "depth": DEFAULT_HISTORY_DEPTH,
        "match_bytes": ROUGH_BYTES_A_MATCH,
        "account_bytes": DEFAULT_HISTORY_DEPTH * ROUGH_BYTES_A_MATCH,
    }
    return render(request, "squads/sheets/how_it_works.html", context)
