"""A signed cookie remembers whose phone this is. It opens nothing: the link does that."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from rosters.models import League, Player
from squads.models import Newcomer

REMEMBERED_FOR = timedelta(days=400)  # The longest that browsers allow. Each answer starts it afresh.
PATH = "/in/"


class Owner(NamedTuple):
    player: Player | None = None
    asked_as: str = ""  # The name of a newcomer who waits to be added.
    was_declined: bool = False


def owner_of(request: HttpRequest, league: League) -> Owner:
    kind, _, pk = (request.get_signed_cookie(_name(league), default=None) or "").partition(":")
    if kind == "player":
        return Owner(league.players.filter(pk=pk).first())
    if kind != "newcomer":
        return Owner()
    newcomer = Newcomer.objects.filter(plan__league=league, pk=pk).select_related("player").first()
    return Owner(newcomer.player, newcomer.name) if newcomer else Owner(was_declined=True)


def remember(response: HttpResponse, league: League, who: Player | Newcomer | None) -> None:
    if who is None:
        response.delete_cookie(_name(league), path=PATH)
        return
    response.set_signed_cookie(
        _name(league),
        f"{who._meta.model_name}:{who.pk}",
        max_age=REMEMBERED_FOR,
        path=PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _name(league: League) -> str:
    return f"player_in_{league.pk}"
