from django.apps import AppConfig


class SiteConfig(AppConfig):
    """Running the site: its commands, health and static files."""

    name = "config"

    def ready(self) -> None:
        from config import checks  # noqa: F401 - registers them
        from config.celery import app

        app.set_default()
