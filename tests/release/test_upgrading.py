"""A site that a release stored, opened by today's code."""

import json
import re
from contextlib import ExitStack
from urllib.parse import urljoin, urlsplit

import pytest

from tests.hosting.visitors import Visitor
from tests.processes import Site, wait_until
from tests.release.contents import Page, contents
from tests.release.releases import RELEASES, losses
from tests.servers import Postgres
from tests.squads.discord.channel import open_channel


def standstill(call):
    """The `evensides` command migrates the database first, as it does for a host."""
    return "shell", "--no-imports", "--command", f"from tests.release import standstill; standstill.{call}"


class Upgraded:
    """Everything is read at once, so that the tests that write can run in any order."""

    def __init__(self, site, seen):
        self.site, self.seen, self.keys = site, seen, seen["keys"]
        process = site.spawn(*standstill(f"serve({site.port}, {seen['at']!r})"))
        wait_until(lambda: process.poll() is not None or site.health())
        assert process.poll() is None, site.log.read_text()

        self.calls = {user: self.read(self.script(user), paths) for user, paths in seen["calls"].items()}
        self.pages = {user: self.read(self.browser(user), paths) for user, paths in seen["pages"].items()}
        self.public = self.read(self.visitor(), seen["public"])
        self.linked = self.read(self.browser("olive"), new_kinds_of_link(self.pages["olive"]))

    def visitor(self, **headers):
        visitor = Visitor(self.site.url)
        visitor.headers.update(headers)
        return visitor

    def script(self, user):
        """Replies hold addresses, which were recorded under this host name."""
        return self.visitor(Host="localhost", Authorization=f"Bearer {self.keys['tokens'][user]}")

    def browser(self, user):
        browser = self.visitor()
        browser.cookies.set(*self.keys["cookies"][user].split("="))
        return browser

    def read(self, visitor, paths):
        return {path: visitor.get(path) for path in paths}


def new_kinds_of_link(pages):
    """One of each, so that pages which the release lacked meet its records too."""
    links = {
        urljoin(path, link).partition("#")[0]
        for path, reply in pages.items()
        if reply.headers["Content-Type"].startswith("text/html")
        for link in Page(reply.text).links
    }
    by_kind = {kind_of(link): link for link in sorted(links) if not urlsplit(link).scheme}
    return [by_kind[kind] for kind in sorted(by_kind.keys() - set(map(kind_of, pages)))]


def one_of_each_kind(pages):
    return dict({kind_of(path): (path, held) for path, held in pages.items()}.values())


def kind_of(link):
    return re.sub(r"/other-\w+|\d+|=[^&]*|[\w-]{20,}", "", link)


def held_by(reply):
    if reply.status_code != 200 or "/login/" in reply.url.removesuffix("/login/"):
        return f"{reply.status_code} at {reply.url}"
    kind = reply.headers["Content-Type"]
    return None if kind.startswith("text/html") else contents(kind, reply.content)


def all_held_by(replies):
    return {user: {path: held_by(reply) for path, reply in each.items()} for user, each in replies.items()}


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="module", params=["database", "backup on SQLite", "backup on PostgreSQL"])
def upgraded(request, release, tmp_path_factory, migrated_folder):
    with Site(tmp_path_factory.mktemp("release")) as site, ExitStack() as stack:
        if request.param == "backup on SQLite":
            site.copy_data(migrated_folder)
        release.give_secret(site)
        seen = release.seen
        if request.param == "backup on PostgreSQL":
            site.env["DATABASE_URL"] = stack.enter_context(Postgres()).url
        if request.param == "database":
            release.give_database(site)
        else:
            site.run("restore", release.folder / "site.backup")
            # The replies show that every row came through, so a page of each kind is enough.
            seen = seen | {"pages": {"olive": one_of_each_kind(seen["pages"]["olive"])}}
        yield Upgraded(site, seen)


def test_rest_replies_and_downloads_hold_all_that_they_held(upgraded):
    lost = list(losses(upgraded.seen["calls"], all_held_by(upgraded.calls)))
    assert not lost, "\n".join(lost)


def test_whoever_was_logged_in_still_is_and_opens_every_page(upgraded):
    lost = list(losses(upgraded.seen["pages"], all_held_by(upgraded.pages)))
    assert not lost, "\n".join(lost)
    assert upgraded.linked
    assert {path: reply.status_code for path, reply in upgraded.linked.items() if not reply.ok} == {}


def test_public_links_show_the_same_names_in_the_same_order(upgraded):
    for path, names in upgraded.seen["public"].items():
        reply = upgraded.public[path]
        assert reply.status_code == 200, path
        assert re.match("".join(f"(?>.*?{re.escape(name)})" for name in names), Page(reply.text).text), path


def test_a_password_logs_in(upgraded):
    visitor = upgraded.visitor()
    visitor.submit("/login/", username="ada", password=upgraded.keys["password"])
    assert visitor.call("GET", "me/")["username"] == "ada"


def test_tokens_keep_their_limits(upgraded):
    assert upgraded.script("read-only").post("/api/v1/leagues/club/invitations/").status_code == 403
    assert upgraded.script("club only").get("/api/v1/leagues/rift/").status_code == 404
    assert upgraded.script("club only").post("/api/v1/leagues/club/invitations/").status_code == 201


def test_links_that_were_handed_out_still_act(upgraded):
    keys = upgraded.keys
    assert 'type="password"' in upgraded.visitor().get(urlsplit(keys["reset_link"]).path).text

    newcomer = upgraded.script("sam")
    newcomer.call("POST", urlsplit(keys["invitation"]).path.lstrip("/"))
    assert newcomer.call("GET", "leagues/club/")["name"] == "Club"

    share = keys["visitor_share"]
    upgraded.visitor().call("DELETE", f"shares/{share['token']}/?key={share['key']}")
    assert upgraded.visitor().get(urlsplit(share["url"]).path).status_code == 404


@pytest.mark.parametrize("slug", ["rift", "club"])
def test_a_live_night_goes_on(upgraded, slug):
    script, night = upgraded.script("olive"), f"leagues/{slug}/nights/{upgraded.keys['live_nights'][slug]}/"
    before = script.call("GET", night)
    if before["leavers"]:
        script.call("POST", f"{night}repair/", {"kind": "repair"})
    script.call("PUT", f"leagues/{slug}/lineups/{before['rounds'][-1]['sheets'][0]}/result/", {"winner": 0})

    game = script.call("POST", f"{night}games/")
    assert game["round"] == 3
    playing = {player["id"] for team in game["teams"] for player in team["players"]}
    assert len(playing) == {"rift": 10, "club": 8}[slug]
    assert playing <= {each["id"] for each in before["players"] if not (each["has_left"] or each["volunteers"])}

    script.call("POST", f"{night}finish/")
    assert len(script.call("GET", f"{night}recap/")["games"]) == 2


def test_a_saved_draw_is_rerolled_with_its_options_and_rules(upgraded):
    script, path = upgraded.script("olive"), f"leagues/club/draws/{upgraded.keys['draw']}/"
    before, after = script.call("GET", path), script.call("POST", f"{path}reroll/")

    def teams(draw):
        return [frozenset(player["name"] for player in team["players"]) for team in draw["teams"]]

    assert after["revision"] == before["revision"] + 1
    assert set(teams(after)) != set(teams(before))
    assert ([len(team) for team in teams(after)], len(after["substitutes"])) == ([5, 5], 1)
    assert [sum(player["captain"] for player in team["players"]) for team in after["teams"]] == [1, 1]
    assert after["broken_rules"] == []
    assert "Finn" in teams(after)[1]
    assert all(("Dov" in team) == ("Edda" in team) for team in teams(after))


def test_work_that_was_waiting_is_taken_up(release, empty_site):
    site = empty_site
    release.give_database(site)
    with open_channel() as channel:
        site.env["DISCORD_URL"] = channel.url
        left = json.loads(site.run(*standstill(f"work({release.seen['at']!r})")))

    assert left["posts"] == 0
    assert left["webhook_failures"] == ["", ""]
    assert len(channel.messages) >= left["posts_before"] > 5
    assert left["sync_failure"] == "outage"  # it read its plan and went on to Riot, which is a closed port here


def test_a_backup_opens_on_a_site_with_another_secret(release, site):
    done = site.attempt("restore", release.folder / "site.backup")
    assert (done.returncode, done.stderr) == (0, "")
