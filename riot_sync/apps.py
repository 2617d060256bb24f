from django.apps import AppConfig


class RiotSyncConfig(AppConfig):
    name = "riot_sync"

    def ready(self) -> None:
        from riot_sync import receivers  # noqa: F401
