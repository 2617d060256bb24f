from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.access import LOL, league_view
from rosters.models import Membership
from rosters.views.paging import page_of
from squads.oracle.evidence import load_evidence

MATCHES_A_PAGE = 25


@league_view(kind=LOL)
def citation(request: HttpRequest, member: Membership, pk: int, revision: int, number: int) -> HttpResponse:
    evidence = load_evidence(member.league, pk, revision, number)
    page = page_of(request, evidence.matches, MATCHES_A_PAGE)
    return render(request, "squads/oracle/citation.html", {"evidence": evidence, "page": page})
