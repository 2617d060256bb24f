"""People and scripts who use a running site over HTTP, and a look into its database."""

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import requests

from tests.conftest import PASSWORD
from tests.processes import wait_until

SYNC_SECONDS = 180
# A slow machine may get one of these for any request. Nothing was done, so the request can be sent again.
COME_BACK = re.compile("The site is busy|figures are being worked out|games are being counted afresh")
# Two commands for the price of one start.
ADMIN_AND_TOKEN = """
from django.core.management import call_command
call_command("createsuperuser", "--noinput", "--username", "sam", verbosity=0)
call_command("create_token", "sam")
"""


class Visitor(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def request(self, method, url, **options):
        give_up_at = time.monotonic() + 60
        while True:
            reply = super().request(method, self.url + url, timeout=60, **options)
            if reply.status_code != 503 or not COME_BACK.search(reply.text) or time.monotonic() > give_up_at:
                return reply
            time.sleep(0.1)

    def submit(self, page, action=None, **fields):
        """Open a page and send its form, as a browser would."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page).text)[1]
        return self.post(action or page, fields | {"csrfmiddlewaretoken": token}, headers={"Origin": self.url})

    def log_in(self, password=PASSWORD):
        return self.submit("/login/", username="sam", password=password)

    def call(self, method, path, body=None):
        reply = self.request(method, f"/api/v1/{path}", json=body)
        assert reply.ok, (reply.status_code, reply.text)
        return reply.json() if reply.content else None


def create_admin(site):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    site.run("createsuperuser", "--noinput", "--username", "sam")


def admin_script(site):
    site.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    token = site.run("shell", "--no-imports", "--command", ADMIN_AND_TOKEN).strip()
    script = Visitor(site.url)
    script.headers["Authorization"] = f"Bearer {token}"
    return script


class League:
    """A League of Legends league, made through REST, whose players are named after their Riot IDs."""

    def __init__(self, script, name, riot_ids):
        self.script = script
        self.slug = script.call("POST", "leagues/", {"name": name})["slug"]
        self.players = {
            riot_id: self.call("POST", "players/", {"name": riot_id, "riot_ids": [riot_id]})["id"]
            for riot_id in riot_ids
        }

    def call(self, method, path, body=None):
        return self.script.call(method, f"leagues/{self.slug}/{path}", body)

    def start_sync(self):
        return self.call("POST", "syncs/")

    def latest_sync(self):
        return self.call("GET", "syncs/")["results"][0]

    def wait_until_synced(self):
        def final_states():
            states = {sync["state"] for sync in self.call("GET", "syncs/")["results"]}
            return states.isdisjoint({"queued", "running"}) and states

        assert wait_until(final_states, SYNC_SECONDS) == {"done"}

    def assert_profiles(self, expected):
        for riot_id, player in self.players.items():
            profile, wanted = self.call("GET", f"players/{player}/profile/"), expected[riot_id]
            assert profile["roles"].keys() == wanted["roles"].keys(), riot_id
            for role, stats in wanted["roles"].items():
                known = {name: value for name, value in stats.items() if value is not None}
                assert {name: profile["roles"][role][name] for name in known} == pytest.approx(known), riot_id

    def make_lineup(self):
        lineup = self.call("POST", "lineups/", {"players": list(self.players.values())[:10]})
        assert [len(team["players"]) for team in lineup["teams"]] == [5, 5]
        assert lineup["optimal"]
        return lineup


def point_at(site, riot):
    site.env |= {"RIOT_API_URL": riot.url, "RIOT_API_KEY": riot.KEY}


def sql(site, statement):
    """The first value of the first row, if the statement gives one."""
    if url := site.env["DATABASE_URL"]:
        database = psycopg.connect(url, autocommit=True)
    else:
        path = Path(site.env["EVENSIDES_DATA_DIR"], "evensides.sqlite3")
        database = sqlite3.connect(path, timeout=60, isolation_level=None)
    with closing(database):
        cursor = database.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def matches_stored(site):
    return sql(site, "SELECT COUNT(*) FROM riot_sync_match WHERE played_at IS NOT NULL")


def matches_fetched(riot):
    return riot.stats().get("match 200", 0)
