"""An admin's first pages: what to do next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters.access import ADMIN, UserRequest, league_view, memberships, site_admin_view
from rosters.models import Membership
from rosters.services.claims import open_claims
from squads.discord.services import webhook_of
from squads.leagues.checklist import steps_for


@site_admin_view
@require_safe
def checklist(request: UserRequest) -> HttpResponse:
    first = memberships(request.user).exclude(level=Membership.Level.MEMBER).first()
    steps = steps_for(request.user, first.league if first else None)
    return render(request, "squads/leagues/checklist.html", {"steps": steps})


@league_view(ADMIN)
def manage(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {
        "steps": steps_for(member.user, member.league),
        "claims": open_claims(member.league).count(),
        "webhook": webhook_of(member.league),
    }
    return render(request, "squads/leagues/manage.html", context)
