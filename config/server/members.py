"""Telling members from visitors before Django has a request. This only picks a queue: it grants no access."""

from importlib import import_module

from cachetools import TTLCache
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error, close_old_connections
from django.http import HttpRequest

from config.server.lanes import Lane
from rosters.models import ApiToken
from rosters.tokens import digest

REMEMBERED, REMEMBERED_SECONDS = 10_000, 600


class Members:
    """Look-ups have a lane to themselves, so a flood of forged logins delays nobody who is already known."""

    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self.known: TTLCache[str, bool] = TTLCache(REMEMBERED, REMEMBERED_SECONDS)

    async def include(self, request: HttpRequest) -> bool:
        session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        _, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if not (session_key or token):
            return False
        key = digest(repr((session_key, token)))
        if key in self.known:
            return True
        if is_member := await self.lane.run(lambda: is_logged_in(session_key, token.strip())):
            self.known[key] = True
        return is_member


def is_logged_in(session_key: str, token: str) -> bool:
    try:
        if token and ApiToken.objects.filter(digest=digest(token), user__is_active=True).exists():
            return True
        return SESSION_KEY in import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    except Error:
        return False  # the request itself will meet the fault, and say what it is
    finally:
        close_old_connections()
