"""Something dies in the middle of a sync. Afterwards nothing is missing, doubled or stuck."""

import signal
import time

import pytest
import requests

from tests.hosting.visitors import League, Visitor, admin_script, matches_fetched, matches_stored, point_at, sql
from tests.processes import wait_until

FOUR = {"text": "Ann 1\nBo 2\nCy 3\nDi 4", "teams": 2}
# Replies that were on their way, or not yet saved, when the fault struck.
MOST_FETCHED_AGAIN = 25
FROZEN_SECONDS = 10  # outlasts a task and the time-outs of the calls to Redis that follow it


class Interruption:
    """Holds a sync open by slowing Riot down, until the fault is over."""

    def __init__(self, site, riot, expected):
        self.site, self.riot, self.expected = site, riot, expected
        site.env["DJANGO_SETTINGS_MODULE"] = "tests.hosting.settings"
        point_at(site, riot)
        riot.set(delay=0.5)

    def start_sync(self):
        self.league = League(admin_script(self.site), "Rift Night", list(self.expected)[:2])
        self.league.start_sync()
        wait_until(lambda: matches_stored(self.site))
        assert self.league.latest_sync()["state"] == "running"

    def skip_to_the_end_of_the_lease(self):
        sql(self.site, "UPDATE riot_sync_lease SET expires_at = '2000-01-01 00:00:00'")

    def assert_recovered(self):
        self.riot.set(delay=0)
        self.league.wait_until_synced()
        self.league.assert_profiles(self.expected)
        assert 0 <= matches_fetched(self.riot) - matches_stored(self.site) <= MOST_FETCHED_AGAIN


@pytest.fixture
def interruption(site, riot, expected):
    return Interruption(site, riot, expected)


@pytest.fixture
def worker(big_site, interruption):
    """The worker of a whole site that is in the middle of a sync."""
    worker = big_site.spawn("worker")
    big_site.spawn("beat")
    big_site.serve()
    interruption.start_sync()
    return worker


def is_listening(site):
    try:
        return bool(site.health())
    except requests.ConnectionError:
        return False


def test_the_embedded_server_is_killed(site, interruption):
    server = site.serve()
    interruption.start_sync()

    server.kill()
    wait_until(lambda: not is_listening(site))
    interruption.skip_to_the_end_of_the_lease()
    site.serve()

    interruption.assert_recovered()
    assert sql(site, "PRAGMA integrity_check") == "ok"


def test_the_worker_is_killed(site, interruption, worker):
    worker.kill()
    worker.wait()
    interruption.skip_to_the_end_of_the_lease()
    site.spawn("worker")

    interruption.assert_recovered()


def test_redis_goes_away_and_comes_back_empty(site, interruption, worker, redis):
    redis.stop()
    script = interruption.league.script

    assert requests.get(f"{site.url}/healthz", timeout=30).ok
    assert script.call("GET", "site/status/")["redis_is_alive"] is False
    assert Visitor(site.url).log_in().url.endswith("/leagues/rift-night/")
    assert Visitor(site.url).call("POST", "draws/", FOUR)["gap"] == 0
    guests = [interruption.league.call("POST", "players/", {"name": f"Guest {n}"})["id"] for n in range(10)]
    assert interruption.league.call("POST", "lineups/", {"players": guests})["optimal"]
    assert interruption.league.start_sync()["state"] == "running"
    wait_until(lambda: "Message Error" in site.log.read_text())  # beat has met the outage too

    redis.start()
    interruption.assert_recovered()
    assert_beat_is_heard_again(site)


def test_redis_freezes_twice(site, interruption, worker, redis):
    """Unlike a stopped Redis, a frozen one keeps its connections, so calls time out and nothing reconnects."""
    for _ in range(2):
        stored = matches_stored(site)
        wait_until(lambda stored=stored: matches_stored(site) > stored)  # the worker is in a task
        redis.process.send_signal(signal.SIGSTOP)
        time.sleep(FROZEN_SECONDS)
        redis.process.send_signal(signal.SIGCONT)

    interruption.assert_recovered()
    assert_beat_is_heard_again(site)


def test_postgresql_goes_away_and_comes_back(site, interruption, worker, postgres):
    visitor = Visitor(site.url)
    visitor.log_in()
    postgres.stop()
    try:
        page, call = visitor.get("/leagues/"), interruption.league.script.get("/api/v1/leagues/")
        assert (page.status_code, call.status_code, visitor.get("/healthz").status_code) == (503, 503, 503)
        assert call.json()["detail"] in page.text
        wait_until(lambda: "raised unexpected" in site.log.read_text())  # the worker has met the outage too
    finally:
        postgres.start()

    wait_until(lambda: "Rift Night" in visitor.get("/leagues/").text)  # once the pool has tried again
    interruption.skip_to_the_end_of_the_lease()
    interruption.assert_recovered()
    assert_beat_is_heard_again(site)


def assert_beat_is_heard_again(site):
    """Only beat starts a sync for a league that has never had one."""
    sql(site, "DELETE FROM riot_sync_sync")
    wait_until(lambda: sql(site, "SELECT COUNT(*) FROM riot_sync_sync WHERE is_nightly AND state = 'done'"))
    assert site.health()["beat"]
    assert site.health()["worker"]
