"""A web process, with Celery's worker and beat inside it where there is no Redis."""

import atexit
import multiprocessing
import os
import time
from collections.abc import Awaitable, Callable
from threading import Thread

from django.conf import settings
from django.db import connection
from django.urls import get_resolver

from config.wsgi import application

POOL_CHECK_SECONDS = 1


def start() -> Callable[..., Awaitable[None]]:
    # These need the models, which exist only once `application` does.
    from config.background import start_embedded
    from config.server.front import Front

    Thread(target=exit_with_supervisor, daemon=True).start()
    get_resolver().reverse_dict  # noqa: B018 - imports every view now, not on the first request
    if connection.vendor == "postgresql":
        Thread(target=keep_pool_ready, daemon=True).start()
    if not settings.REDIS_URL:
        start_embedded()
    # End as a forked process would: Granian's own threads can crash while Python takes itself apart.
    atexit.register(os._exit, 0)
    return Front(application)


def exit_with_supervisor() -> None:
    """A supervisor that is killed outright must not leave this process holding the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)


def keep_pool_ready() -> None:
    """After PostgreSQL restarts, a request would time out trying the dead connections one by one."""
    pool = connection.pool  # type: ignore[attr-defined]
    pool.open()
    while True:
        time.sleep(POOL_CHECK_SECONDS)
        pool.check()
