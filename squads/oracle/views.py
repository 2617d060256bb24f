from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.access import LOL, league_view
from rosters.models import Membership
from squads.oracle.evidence import load_evidence

MATCHES_A_PAGE = 25


@league_view(kind=LOL)
def citation(request: HttpRequest, member: Membership, pk: int, revision: int, number: int) -> HttpResponse:
    evidence = load_evidence(member.league, pk, revision, number)
    page = Paginator(evidence.matches, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "squads/oracle/citation.html", {"evidence": evidence, "page": page})
