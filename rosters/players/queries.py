from django.http import HttpRequest
from django.urls import reverse

from rosters.models import League, Membership, Roster


def chosen_roster(request: HttpRequest, member: Membership) -> tuple[list[Roster], Roster | None]:
    """The league's rosters, and the one that the address names, if any."""
    known = [] if member.league.is_lol else list(member.league.rosters.all())
    return known, next((roster for roster in known if str(roster.pk) == request.GET.get("roster")), None)


def sheet_url(league: League, query: dict[str, str] | None = None, part: str | None = None) -> str:
    """Manage › Players."""
    return reverse("manage-players", args=[league.slug], query=query, fragment=part)
