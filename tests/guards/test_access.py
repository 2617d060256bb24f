"""Every route and method, as every kind of caller."""

from dataclasses import asdict

import pytest
from django.urls import reverse

from tests.guards.calls import (
    ALL_ROUTES,
    CLIENT,
    PARAMETER,
    ROUTES,
    call,
    caller_for,
    calls_in,
    calls_once,
    has_worked,
    id_name,
    path_of,
    send,
)
from tests.guards.inputs import inputs
from tests.guards.table import IN, LOG_IN, ROWS, WHO, expected
from tests.guards.world import BROWSERS, OWNER, TOKENS, Caller

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
NO_SUCH_ID = 987_654


def outcome(reply):
    if reply.status_code == 401 or reply.get("Location", "").startswith(f"{reverse('login')}?next="):
        return LOG_IN
    return IN if reply.status_code <= 400 else reply.status_code


def test_the_table_and_the_routes_are_the_same():
    assert {name for name, _ in WHO} == set(ROUTES), "List each route in tests/guards/table.py."
    assert (len(WHO), len(ROUTES)) == (len(ROWS), len(ALL_ROUTES)), "A row or a route's name is there twice."


def test_each_caller_gets_what_the_table_says(scene):
    wrong = []
    for name, method in WHO:
        if scene.league.is_lol and "<slug:slug>" not in ROUTES[name]:
            continue  # It has nothing to do with a league, so once is enough.
        for caller in BROWSERS + (TOKENS if name.startswith("api:") else [Caller("owner", "write")]):
            reply, wanted = call(scene, caller, name, method), expected(scene.league, caller, name, method)
            # A reset link moves its token into the session, to keep it out of the next page's address.
            may_write = wanted == IN and (method != "GET" or name == "reset-password")
            if outcome(reply) != wanted or (reply.writes and not may_write):
                wrong.append(f"{method} {name} as {caller}: {reply.status_code}, not {wanted}; {reply.writes[:1]}")
            elif wanted == IN and caller == caller_for(name, method) and not has_worked(reply, name, method):
                wrong.append(f"{method} {name} needs a good input: {reply.status_code} {reply.body[:200]}")
    assert not wrong, "\n".join(map(str, wrong))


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
