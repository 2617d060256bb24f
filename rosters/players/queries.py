from django.http import HttpRequest

from rosters.models import Membership, Roster


def chosen_roster(request: HttpRequest, member: Membership) -> tuple[list[Roster], Roster | None]:
    """The league's rosters, and the one that the address names, if any."""
    known = [] if member.league.is_lol else list(member.league.rosters.all())
    return known, next((roster for roster in known if str(roster.pk) == request.GET.get("roster")), None)
