"""The web server, with Celery's worker and beat inside it where there is no Redis."""

import gc
import multiprocessing
import os
from threading import Thread

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from config.background import start_embedded

THREADS_PER_PROCESS = 4
YOUNG_OBJECTS = 20_000  # Python collects after 700, which is many times in one request.


def run_server(host: str, port: int, processes: int) -> None:
    load_application()  # before the fork, so that the processes share one copy of it
    connections.close_all()  # a connection must not cross a fork
    Granian(
        "config.server:start_process",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=processes,
        blocking_threads=THREADS_PER_PROCESS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    ).serve()


def load_application() -> WSGIHandler:
    from config.wsgi import application

    get_resolver().reverse_dict  # noqa: B018 - imports every view now, not on the first request
    gc.freeze()  # what start-up made lives for good, so collections need not walk it
    gc.set_threshold(YOUNG_OBJECTS)
    return application


def start_process() -> WSGIHandler:
    application = load_application()
    Thread(target=exit_with_supervisor, daemon=True).start()
    if not settings.REDIS_URL:
        start_embedded()
    return application


def exit_with_supervisor() -> None:
    """A supervisor that is killed outright must not leave this process holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
