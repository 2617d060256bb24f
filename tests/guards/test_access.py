"""Ways round the table of who may call what. test_crawled.py tries the table itself."""

from dataclasses import asdict

import pytest

from tests.guards.calls import (
    ALL_ROUTES,
    CLIENT,
    PARAMETER,
    ROUTES,
    call,
    calls_in,
    calls_once,
    id_name,
    outcome,
    path_of,
    send,
)
from tests.guards.inputs import inputs
from tests.guards.table import IN, ROWS, WHO
from tests.guards.world import OWNER

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
NO_SUCH_ID = 987_654


def test_the_table_and_the_routes_are_the_same():
    assert {name for name, _ in WHO} == set(ROUTES), "List each route in tests/guards/table.py."
    assert (len(WHO), len(ROUTES)) == (len(ROWS), len(ALL_ROUTES)), "A row or a route's name is there twice."


def test_no_other_method_is_answered(site, db):
    callers = {name: (scene, caller) for scene, name, _, caller in calls_once(site)}
    wrong = []
    for name, (scene, caller) in callers.items():
        for method in METHODS - {method for each, method in WHO if each == name}:
            reply = send(scene, caller, method, path_of(scene, name))
            is_answered = method == "HEAD" and (name, "GET") in WHO
            if (outcome(reply) == IN) != is_answered or reply.status_code >= 500:
                wrong.append((name, method, reply.status_code))
    assert not wrong, "\n".join(map(str, wrong))


def test_another_site_cannot_make_a_browser_write(site, db, monkeypatch):
    monkeypatch.setattr(CLIENT.handler, "enforce_csrf_checks", True)
    for scene, name, method, caller in calls_once(site):
        if method != "GET":
            reply = call(scene, caller, name, method)
            assert (reply.status_code, reply.writes) == (403, []), (name, method)


def test_another_leagues_ids_are_not_found_in_paths(scene):
    """The caller owns both leagues, so only the slug tells them apart."""
    foreign, tried = asdict(scene.site.foreign.ids), 0
    for name, method, _ in calls_in(scene):
        for field in filter(None, (id_name(name, segment) for segment, _ in PARAMETER.findall(ROUTES[name]))):
            path = path_of(scene.with_ids(**{field: foreign[field]}), name)
            reply = send(scene, OWNER, method, path, inputs(scene, name, method))
            assert (reply.status_code, reply.writes) == (404, []), (name, method, field)
            tried += 1
    assert tried > 80


@pytest.mark.parametrize("field", ["player", "free_player", "spare_player", "opponent", "roster", "season", "result"])
def test_another_leagues_ids_count_as_unknown_in_bodies_and_queries(scene, field):
    foreign, unknown = (scene.with_ids(**{field: pk}) for pk in (getattr(scene.site.foreign.ids, field), NO_SUCH_ID))
    for name, method, caller in calls_in(scene):
        if repr(inputs(foreign, name, method)) == repr(inputs(scene, name, method)):
            continue
        path = path_of(scene, name)
        reply, baseline = (send(scene, caller, method, path, inputs(each, name, method)) for each in (foreign, unknown))
        assert (reply.status_code, reply.writes) == (baseline.status_code, baseline.writes), (name, method)
        assert b"%a%} another" not in reply.body, (name, method)
        if name.startswith("api:") and method != "GET":
            assert (reply.status_code, reply.writes) == (400, []), (name, method)
