"""Celery's worker and beat, in processes of their own or inside the web server, each with a heartbeat."""

import warnings
from threading import Thread
from typing import Any

from celery import beat, bootsteps, signals
from celery.worker import WorkController
from celery.worker.consumer import Consumer

from config.celery import app
from config.health import record_heartbeat
from config.models import Heartbeat
from config.tasks import worker_heartbeat
from rosters.common.background import send_task

HEARTBEAT_SECONDS = 30
# One task at a time is enough: only one process may sync, and every task is short.
WORKER_OPTIONS: dict[str, Any] = {
    "pool_cls": "solo",
    "without_heartbeat": True,
    "without_mingle": True,
    "without_gossip": True,
}


class WorkerHeartbeat(bootsteps.StartStopStep):
    """Runs while the worker is connected to its broker, and starts again with each new connection."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer_entry: Any = None

    def start(self, parent: Consumer) -> None:
        # The worker sends this itself, so that it does not count as down whenever beat is.
        send_task(worker_heartbeat)
        self.timer_entry = parent.timer.call_repeatedly(HEARTBEAT_SECONDS, send_task, (worker_heartbeat,))
        # Messages may have been lost while we were away, so look for unfinished work straight away.
        for entry in app.conf.beat_schedule.values():
            send_task(app.tasks[entry["task"]])

    def stop(self, parent: Consumer) -> None:
        if self.timer_entry:
            self.timer_entry.cancel()

    shutdown = stop


class Scheduler(beat.Scheduler):
    """Keeps no file of its own: the tasks find out from the database what is due."""

    def setup_schedule(self) -> None:
        super().setup_schedule()
        record_heartbeat(Heartbeat.Process.BEAT)

    def apply_async(self, *args: Any, **options: Any) -> Any:
        sent = super().apply_async(*args, **options)  # raises while the broker is away
        record_heartbeat(Heartbeat.Process.BEAT)
        return sent


@signals.setup_logging.connect
def leave_logging_to_django(**details: Any) -> None:
    """Celery sets up no logging of its own while this signal has a receiver."""


app.steps["consumer"].add(WorkerHeartbeat)


def run_worker() -> int:
    # Its advice is an option of Celery's own command. Like `serve`, this runs as whoever starts it.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    worker = app.Worker(quiet=True, **WORKER_OPTIONS)
    worker.start()
    return worker.exitcode or 0


def run_beat() -> None:
    app.Beat(quiet=True).run()


def start_embedded() -> None:
    worker: WorkController = app.WorkController(**WORKER_OPTIONS)
    Thread(target=worker.start, name="worker", daemon=True).start()
    Thread(target=beat.Service(app, scheduler_cls=Scheduler).start, name="beat", daemon=True).start()
