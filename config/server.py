"""A web process, with Celery's worker and beat inside it where there is no Redis."""

import gc
import multiprocessing
import os
import sys
from threading import Thread

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.urls import get_resolver

from config.wsgi import application

YOUNG_OBJECTS = 20_000  # Python collects after 700, which is many times in one request.


def start_process() -> WSGIHandler:
    from config.background import start_embedded  # needs the models, which exist only now

    Thread(target=exit_with_supervisor, daemon=True).start()
    warm_up()
    if not settings.REDIS_URL:
        start_embedded()
    return application


def warm_up() -> None:
    if connection.vendor != "postgresql":
        # REST framework would import the driver, which takes 8 MB, only to learn of field types that we do not use.
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]
    get_resolver().reverse_dict  # noqa: B018 - imports every view now, not on the first request
    gc.freeze()  # what start-up made lives for good, so collections need not walk it
    gc.set_threshold(YOUNG_OBJECTS)


def exit_with_supervisor() -> None:
    """A supervisor that is killed outright must not leave this process holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)
