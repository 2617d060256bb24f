"""The pages that anyone may open."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from rosters.common.access import memberships
from squads.models import TeamSheet


@login_not_required
@require_safe
def public_sheet(request: HttpRequest, token: str) -> HttpResponse:
    """Names and roles only: scores stay behind the league's login."""
    sheet = get_object_or_404(TeamSheet.objects.select_related("league"), token=token)
    if request.user.is_authenticated and memberships(request.user).filter(league=sheet.league).exists():
        return redirect(sheet)
    revision = sheet.latest
    # A draw's seats are sorted by name, in case their order follows the ratings.
    teams = [sorted(team, key=lambda seat: "" if seat.role else seat.player.name.casefold()) for team in revision.teams]
    context = {"sheet": sheet, "revision": revision, "teams": list(zip(revision.team_names, teams, strict=True))}
    return render(request, "squads/sheets/public.html", context)


@login_not_required
@require_safe
def how_it_works(request: HttpRequest) -> HttpResponse:
    return render(request, "squads/sheets/how_it_works.html", {"draws_only": request.GET.get("for") == "draws"})
