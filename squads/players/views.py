from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.access import league_view
from rosters.models import Membership


@league_view()
def league_home(request: HttpRequest, member: Membership, pk: int = 0) -> HttpResponse:
    return render(request, "league.html")
