"""Discord's side of logging in and of adding the app to a server."""

from urllib.parse import urlencode

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.views.decorators.debug import sensitive_variables

from rosters.common.links import public_url
from squads.discord.app import bot
from squads.discord.app.credentials import App
from squads.discord.app.interactions import Person

SCOPE = "identify"
VIEW_CHANNEL, SEND_MESSAGES, CONNECT, MOVE_MEMBERS = 1 << 10, 1 << 11, 1 << 20, 1 << 24


class Grant(msgspec.Struct):
    access_token: str


def redirect_url(request: HttpRequest) -> str:
    return public_url(reverse("discord-callback"), request)


def install_url(app: App) -> str:
    permissions = VIEW_CHANNEL | SEND_MESSAGES | CONNECT | MOVE_MEMBERS
    return _authorize_url(app, scope="bot applications.commands", permissions=permissions, integration_type=0)


def login_url(app: App, request: HttpRequest, state: str) -> str:
    return _authorize_url(app, scope=SCOPE, response_type="code", redirect_uri=redirect_url(request), state=state)


@sensitive_variables()
def person_behind(app: App, request: HttpRequest, code: str) -> Person:
    """The access token is used for this one question, and dropped."""
    token = access_token(app, grant_type="authorization_code", code=code, redirect_uri=redirect_url(request))
    person: Person = bot.call("GET", "/users/@me", Person, headers={"Authorization": f"Bearer {token}"})
    return person


@sensitive_variables()
def access_token(app: App, **form: str) -> str:
    grant: Grant = bot.call("POST", "/oauth2/token", Grant, data=form, auth=(app.app_id, app.client_secret))
    return grant.access_token


def _authorize_url(app: App, **query: object) -> str:
    return f"{settings.DISCORD_URL}/oauth2/authorize?{urlencode({'client_id': app.app_id, **query})}"
