"""Setting up the site's app: the values are kept only if Discord agrees with them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from rosters.common.links import public_url
from rosters.tokens import digest
from squads.discord.app import oauth
from squads.discord.app.bot import Bot, DiscordError
from squads.discord.app.credentials import NAMES, App, app_of, current_app, stored_app
from squads.discord.app.table import COMMANDS
from squads.models import DiscordApp

NO_APP = "This site has no Discord app yet."
UNREACHABLE = "Discord could not be reached just now. Try again in a minute."


class Portal(msgspec.Struct):
    """What Discord's developer portal holds about the app."""

    id: str
    verify_key: str
    interactions_endpoint_url: str | None = None
    redirect_uris: list[str | None] = []


@dataclass(frozen=True)
class AppStatus:
    app_id: str
    saved_at: datetime | None
    has_commands: bool
    interactions_url: str
    redirect_url: str


def status(request: HttpRequest) -> AppStatus:
    stored, app = stored_app(), current_app()
    return AppStatus(
        app_id=app.app_id if app else "",
        saved_at=stored.saved_at,
        has_commands=app is not None and stored.commands_digest == _commands_digest(app),
        interactions_url=public_url(reverse("discord-interactions"), request),
        redirect_url=oauth.redirect_url(request),
    )


@sensitive_variables()
def save_app(**values: str) -> None:
    """A value that is left empty stays as it is."""
    stored = stored_app()
    changes = {name: value for name, value in values.items() if value}
    for name, value in changes.items():
        setattr(stored, name, value)
    app = app_of(stored)
    if missing := [name for name in NAMES if not getattr(app, name)]:
        raise ValidationError(dict.fromkeys(missing, "This is needed too."))
    _check(app)
    register_commands(app)
    DiscordApp.objects.filter(pk=1).update(**changes, saved_at=timezone.now())


def remove_app() -> None:
    DiscordApp.objects.all().delete()


def try_app(request: HttpRequest) -> list[str]:
    """Registers the commands again, and says what is left to do in the portal."""
    if (app := current_app()) is None:
        raise ValidationError(NO_APP)
    portal, ours = _check(app), status(request)
    register_commands(app)
    if not settings.USES_TLS:
        return ["Discord calls only a public https address: set EVENSIDES_URL to one, and restart."]
    steps = {
        f"Save {ours.interactions_url} as the Interactions Endpoint URL.": (
            portal.interactions_endpoint_url == ours.interactions_url
        ),
        f"Add {ours.redirect_url} to the Redirects.": ours.redirect_url in portal.redirect_uris,
    }
    return [step for step, is_done in steps.items() if not is_done]


def register_commands(app: App) -> None:
    with _refusing("app_id", "Discord refused the app's commands."):
        Bot(app).call("PUT", f"/applications/{app.app_id}/commands", json=[each.definition() for each in COMMANDS])
    DiscordApp.objects.update_or_create(pk=1, defaults={"commands_digest": _commands_digest(app)})


def keep_commands_registered() -> None:
    """After an upgrade, or for an app that comes from the environment. The set-up page shows a failure."""
    if (app := current_app()) and stored_app().commands_digest != _commands_digest(app):
        with suppress(ValidationError):
            register_commands(app)


def _commands_digest(app: App) -> str:
    return digest(f"{app.app_id} {[each.definition() for each in COMMANDS]}")


def _check(app: App) -> Portal:
    with _refusing("bot_token", "Discord turned the bot token down. Copy all of it, or reset it."):
        portal: Portal = Bot(app).call("GET", "/applications/@me", Portal)
    if portal.id != app.app_id:
        raise ValidationError({"app_id": f"The bot token belongs to another application, {portal.id}."})
    if portal.verify_key.lower() != app.public_key.lower():
        raise ValidationError({"public_key": "That is not this application's public key."})
    with _refusing("client_secret", "Discord turned the client secret down. Copy all of it, or reset it."):
        oauth.access_token(app, grant_type="client_credentials", scope=oauth.SCOPE)
    return portal


@contextmanager
def _refusing(field: str, reason: str) -> Iterator[None]:
    try:
        yield
    except DiscordError as error:
        raise ValidationError(UNREACHABLE if error.may_pass else {field: reason}) from None
