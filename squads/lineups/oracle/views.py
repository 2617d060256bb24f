from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.common.access import LOL, league_view
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.lineups.oracle.evidence import load_evidence

MATCHES_A_PAGE = 25


@league_view(kind=LOL)
def citation(request: HttpRequest, member: Membership, pk: int, revision: int, number: int) -> HttpResponse:
    evidence = load_evidence(member.league, pk, revision, number)
    page = page_of(request, evidence.matches, MATCHES_A_PAGE)
    return render(request, "squads/lineups/oracle/citation.html", {"evidence": evidence, "page": page})
