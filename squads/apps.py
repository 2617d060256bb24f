from django.apps import AppConfig


class SquadsConfig(AppConfig):
    name = "squads"

    def ready(self) -> None:
        from squads.discord import receivers  # noqa: F401
