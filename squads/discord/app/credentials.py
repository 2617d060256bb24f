"""The four values of the site's Discord app. The two secrets are read here and sent to Discord, and go nowhere else."""

from dataclasses import dataclass, field

from django.conf import settings

from squads.models import DiscordApp

NAMES = ("app_id", "public_key", "bot_token", "client_secret")


@dataclass(frozen=True)
class App:
    app_id: str
    public_key: str
    bot_token: str = field(repr=False)
    client_secret: str = field(repr=False)


def stored_app() -> DiscordApp:
    return DiscordApp.objects.first() or DiscordApp(pk=1)


def app_of(stored: DiscordApp) -> App:
    return App(*(getattr(stored, name) or getattr(settings, f"DISCORD_{name.upper()}") for name in NAMES))


def current_app() -> App | None:
    app = app_of(stored_app())
    return app if app.app_id and app.public_key else None


def login_app() -> App | None:
    app = current_app()
    return app if app and app.client_secret else None
