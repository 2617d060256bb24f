"""The real server, as clients and the system meet it."""

import json
import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import requests

from tests.hosting.visitors import admin_script, sql
from tests.processes import Site, wait_until

FEWEST_CONNECTIONS, MOST_CONNECTIONS = 10, 17  # as docs/hosting.md says
FOUR = json.dumps({"text": "Ann 1\nBo 2\nCy 3\nDi 4", "teams": 2}).encode()
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def running(tmp_path_factory, migrated_folder):
    with Site(tmp_path_factory.mktemp("running")) as site:
        site.copy_data(migrated_folder)
        site.serve()
        yield site


@pytest.fixture
def connection(running, real_time):
    with closing(HTTPConnection("127.0.0.1", running.port, timeout=60)) as connection:
        yield connection


def ask(connection, *request):
    connection.request(*request)
    reply = connection.getresponse()
    reply.read()
    return reply.status


@pytest.mark.parametrize(("path", "status"), [("/api/v1/nothing/", 404), ("/api/v1/leagues/", 401), ("/login/", 403)])
def test_a_refused_post_leaves_its_connection_open(connection, path, status):
    connection.connect()
    first = connection.sock
    assert {ask(connection, "POST", path, bytes(size), JSON) for size in 25 * [10, 300_000]} == {status}
    assert connection.sock is first


def test_a_body_may_come_in_chunks(connection):
    assert ask(connection, "POST", "/api/v1/draws/", iter([FOUR[:10], FOUR[10:]]), JSON) == 200


def test_an_oversized_body_gets_its_refusal_and_the_next_call_an_answer(running, settings, real_time):
    with requests.Session() as script:
        assert script.post(f"{running.url}/api/v1/draws/", bytes(settings.MAX_REQUEST_BYTES + 1)).status_code == 413
        assert script.post(f"{running.url}/api/v1/draws/", FOUR, headers=JSON).ok


def test_others_are_served_while_bodies_stall_and_those_are_served_once_whole(running, connection):
    with ExitStack() as stack:
        stalled = [stack.enter_context(closing(HTTPConnection("127.0.0.1", running.port))) for _ in range(20)]
        for each in stalled:
            each.request("POST", "/api/v1/draws/", FOUR[:10], JSON | {"Content-Length": str(len(FOUR))})
        assert [ask(connection, "GET", path) for path in ("/healthz", "/login/")] == [200, 200]
        stalled[0].send(FOUR[10:])
        assert stalled[0].getresponse().status == 200


def is_listening(site):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", site.port)) == 0


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL)],
    ids=["Ctrl-C", "stopped", "killed"],
)
def test_no_process_outlives_the_server(site, send, number):
    command = [*site.command, "serve", "--port", str(site.port)]
    server = subprocess.Popen(command, env=site.env, stderr=subprocess.PIPE, text=True, start_new_session=True)
    site.processes.append(server)
    wait_until(site.health)

    send(server.pid, number)
    _, errors = server.communicate(timeout=60)  # the pipe stays open while any of its processes lives

    assert not is_listening(site)
    assert (errors, server.returncode) == ("", -number if number == signal.SIGKILL else 0)


def test_postgresql_gets_one_pool_whatever_the_bursts_and_restarts(site, postgres, migrated_database):
    site.env["DATABASE_URL"] = postgres.new_database(copy_of=migrated_database)
    script = admin_script(site)
    site.serve()

    def backends():
        others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        return sql(site, f"SELECT array_agg(pid ORDER BY pid) FROM pg_stat_activity WHERE {others}") or []

    def get(path):
        return requests.get(site.url + path, headers=script.headers, timeout=60).status_code

    wait_until(lambda: len(backends()) >= FEWEST_CONNECTIONS)
    seen = set()
    for _ in range(3):
        with ThreadPoolExecutor(30) as crowd:
            assert 200 in set(crowd.map(get, 20 * ["/api/v1/me/", "/healthz", "/"])) <= {200, 503}
        seen.update(backends())
    assert len(seen) <= MOST_CONNECTIONS

    postgres.stop()
    postgres.start()
    wait_until(lambda: len(backends()) >= FEWEST_CONNECTIONS)
    assert get("/api/v1/me/") == 200
