from django.apps import AppConfig


class SquadsConfig(AppConfig):
    name = "squads"

    def ready(self) -> None:
        import squads.discord.app.nights.receivers
        import squads.discord.receivers
        import squads.events.receivers
        import squads.scoreboards.receivers
        import squads.signup.receivers  # noqa: F401
