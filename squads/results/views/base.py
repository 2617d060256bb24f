from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.models import Membership
from squads.results.strengths import sees_strengths


def show(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    """A page under the Standings tab."""
    return render(request, f"squads/results/{template}.html", {**context, "sees_strengths": sees_strengths(member)})
