from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.checks import run_checks
from django.db import OperationalError, connection
from django.utils import timezone

from config import health
from config.background import Scheduler, WorkerHeartbeat
from config.celery import app
from config.checks import HOSTING
from config.models import Heartbeat
from config.tasks import clear_expired_sessions, worker_heartbeat
from tests.conftest import api_of, browser_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def silent_beat():
    Heartbeat.objects.create(process="worker", seen_at=timezone.now())
    Heartbeat.objects.create(process="beat", seen_at=timezone.now() - timedelta(minutes=5))


def test_healthz_is_200_whatever_else_is_down(client, silent_beat, settings, django_assert_num_queries):
    settings.RIOT_API_KEY = "RGAPI-secret"
    with django_assert_num_queries(2):
        reply = client.get("/healthz")
    disk = True if connection.vendor == "sqlite" else None
    assert reply.status_code == 200
    assert reply.json() == {"database": True, "disk": disk, "worker": True, "beat": False, "key": True}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's disk cannot be seen")
def test_a_full_disk_shows_everywhere(client, site_admin, monkeypatch):
    monkeypatch.setattr(health, "disk_usage", lambda folder: SimpleNamespace(free=40_000))
    reply = client.get("/healthz")
    assert (reply.status_code, reply.json()["disk"]) == (503, False)
    assert "Disk full" in browser_of(site_admin).get("/site/status/").text
    assert api_of(site_admin).get("/api/v1/site/status/").json()["disk_has_room"] is False


@pytest.mark.django_db(transaction=True)
def test_a_worker_counts_once_it_has_run_a_task(client):
    app.loader.import_default_modules()
    sent = []
    WorkerHeartbeat(None).start(SimpleNamespace(timer=SimpleNamespace(call_repeatedly=lambda *call: sent.append(call))))
    ((_, repeated, arguments),) = sent
    repeated(*arguments)
    assert not client.get("/healthz").json()["worker"]  # it is connected and its clock runs, but it takes nothing
    worker_heartbeat()
    assert client.get("/healthz").json()["worker"]


@pytest.mark.django_db(transaction=True)
def test_beat_counts_once_it_has_sent_a_task(client, silent_beat):
    scheduler = Scheduler(app, lazy=True)
    entry = scheduler.Entry(name="clear", task=clear_expired_sessions.name, schedule=30, app=app)
    with app.connection_for_write("redis://127.0.0.1:1", transport_options={"max_retries": 0}) as closed_port:
        scheduler.apply_entry(entry, app.amqp.Producer(closed_port))
    assert not client.get("/healthz").json()["beat"]
    scheduler.apply_entry(entry)
    assert client.get("/healthz").json()["beat"]


def test_the_site_admin_sees_what_is_down_and_what_to_do(site_admin, silent_beat):
    page = browser_of(site_admin).get("/site/status/").text
    assert page.count("Not running") == page.count("Restart <code>evensides serve</code>") == 1
    assert "EVENSIDES_URL is unset" in page

    status = api_of(site_admin).get("/api/v1/site/status/").json()
    assert (status["worker"]["is_alive"], status["beat"]["is_alive"], status["redis_is_alive"]) == (True, False, None)
    assert [warning["message"].split()[0] for warning in status["warnings"]] == ["EVENSIDES_URL"]


def test_nobody_else_sees_the_status(owner):
    assert browser_of(owner).get("/site/status/").status_code == 403
    assert api_of(owner).get("/api/v1/site/status/").status_code == 403


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (ZeroDivisionError, 500)])
def test_only_a_database_fault_is_a_503(site_admin, monkeypatch, error, status):
    def fail():
        raise error("private detail")

    monkeypatch.setattr(health, "key_status", fail)
    browser = browser_of(site_admin)
    browser.raise_request_exception = False
    reply = browser.get("/site/status/")
    assert reply.status_code == status
    assert "private detail" not in reply.text


@pytest.mark.parametrize(
    ("name", "value", "found"),
    [
        ("REDIS_URL", "rediss://127.0.0.1:1/0", []),
        ("REDIS_URL", "127.0.0.1:1", ["hosting.E001"]),
        ("TRUSTED_PROXIES", ["::1", "nginx"], ["hosting.E002"]),
        ("DISCORD_URL", "127.0.0.1:1", ["hosting.E003"]),
        ("PUBLIC_URL", "", ["hosting.W001"]),
        ("USES_TLS", False, ["hosting.W002"]),
        ("SECRET_KEY", "change me", ["hosting.W003"]),
    ],
)
def test_set_up_mistakes_are_found(settings, name, value, found):
    settings.PUBLIC_URL, settings.USES_TLS = "https://teams.example.org", True
    setattr(settings, name, value)
    assert [message.id for message in run_checks(tags=[HOSTING], include_deployment_checks=True)] == found


def test_only_expired_logins_are_cleared():
    for days in (-1, 1):
        Session.objects.create(session_key=f"in {days} days", expire_date=timezone.now() + timedelta(days))
    clear_expired_sessions()
    assert Session.objects.get().session_key == "in 1 days"
