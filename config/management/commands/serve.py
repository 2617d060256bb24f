import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse

from config.server.supervisor import supervise
from rosters.accounts.services.setup import setup_path
from squads.lifecycle.demo import USERNAME, open_demo


class Command(BaseCommand):
    help = "Run the site. Without REDIS_URL, Celery's worker and beat run inside it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # the entry point looks for --demo before settings load
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--processes", type=int, default=1, help="web processes; one a core serves a busy site")
        parser.add_argument("--demo", action="store_true", help="an invented league, in a data folder of its own")

    def handle(self, *args: Any, host: str, port: int, processes: int, demo: bool, **options: Any) -> None:
        address = free_address(host, port)
        Session.objects.filter(pk="").delete()  # changes nothing, but fails now if the database is read-only
        if processes > 1 and sys.platform == "win32":
            self.stderr.write("On Windows the site runs in one process, whatever --processes says.")
        url = settings.PUBLIC_URL or f"http://{'[::1]' if ':' in address else '127.0.0.1'}:{port}"
        self.stdout.write(f"Evensides is at {url}/ and keeps its data in {settings.DATA_DIR}")
        if demo:
            self.stdout.write(f"Log in to the demo at {url}{reverse('login')} as {USERNAME}, password {open_demo()}")
        elif path := setup_path():
            self.stdout.write(f"Create the site's admin with this one-time link: {url}{path}")
        self.stdout.flush()
        connections.close_all()
        supervise(address, port, processes)


def free_address(host: str, port: int) -> str:
    """Granian shares a port that is taken, which would split the visitors between two sites."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from error
