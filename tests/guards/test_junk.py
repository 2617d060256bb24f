"""One field at a time of a good request is left out or replaced with junk, and the site must answer calmly."""

import pytest

from tests.guards.calls import ROUTES, call, calls_once, path_of, send
from tests.guards.inputs import inputs
from tests.guards.world import OWNER, VISITOR

HUGE = 10**30
NUL = "a\0b"
TEXTS = [None, NUL, "\n", "http://[\u202e😀ß" * 8]
NUMBERS = [None, NUL, HUGE, -1, 99, "nan"]
TIMES = [NUL, "0001-01-01T00:00:00+14:00", "0001-01-01T00:00", "9999-12-31T23:59:59-12:00", "9999-12-31T23:59"]


def junk_for(field, value):
    if isinstance(value, list):
        return [None, [], *([junk, *value[1:]] for junk in junk_for(field, value[0]) if junk is not None)]
    if isinstance(value, dict):
        return [value | {key: junk} for key in value for junk in junk_for(key, value[key])]
    return TIMES if field.endswith("_at") else NUMBERS if isinstance(value, int) else TEXTS


def spoilt(scene, name, method):
    good = inputs(scene, name, method)
    if method == "GET":
        yield "page", good | {"page": HUGE, "page_size": NUL}
    for field, value in good.items():
        for junk in junk_for(field, value):
            # Made anew each time, since a file can be read only once.
            data = inputs(scene, name, method) | {field: junk}
            yield field, {key: each for key, each in data.items() if each is not None}


@pytest.mark.parametrize("is_api", [False, True], ids=["pages", "api"])
def test_junk_in_a_field_is_no_server_error(site, db, is_api):
    crashes = []
    for scene, name, method, caller in calls_once(site):
        for field, data in spoilt(scene, name, method) if name.startswith("api:") == is_api else ():
            reply = send(scene, caller, method, path_of(scene, name), data)
            if reply.status_code >= 500:
                crashes.append(f"{method} {name} {field}={data.get(field)!r:.40}: {reply.exc_info[1]!r:.100}")
    assert not crashes, "\n".join(crashes)


@pytest.mark.parametrize(
    ("path", "options", "status"),
    [
        ("leagues/rift/players/abc/", {}, 404),
        ("draws/", {"HTTP_HOST": "unknown.invalid"}, 400),
        ("draws/", {"data": "<a/>", "content_type": "text/xml"}, 415),
        ("draws/", {"data": "[" * 100_000, "content_type": "application/json"}, 400),
    ],
)
def test_a_script_is_refused_in_json(client, db, path, options, status):
    reply = client.post(f"/api/v1/{path}", **options)
    assert (reply.status_code, list(reply.json())) == (status, ["detail"])


def test_a_download_may_be_asked_for_by_its_type(site, db):
    reply = call(site.rated, OWNER, "api:export-players", "GET", Accept="text/csv")
    assert (reply.status_code, reply["Content-Type"]) == (200, "text/csv; charset=utf-8")


def test_a_huge_number_in_a_path_is_refused(site, db):
    for scene, name, method, caller in calls_once(site):
        parts = path_of(scene, name).split("/")
        for place in (place for place, part in enumerate(ROUTES[name].split("/")) if part.startswith("<int:")):
            path = "/".join([*parts[:place], str(HUGE), *parts[place + 1 :]])
            reply = send(scene, caller, method, path, inputs(scene, name, method))
            assert reply.status_code == 404, (path, reply.exc_info)


def test_a_body_that_is_no_object_is_no_server_error(site, db):
    for scene, name, method, caller in calls_once(site):
        for body in (None, [1]) if name.startswith("api:") and inputs(scene, name, method) and method != "GET" else ():
            reply = send(scene, caller, method, path_of(scene, name), body)
            refusal = 415 if "file" in inputs(scene, name, method) else 400  # An upload reads no JSON at all.
            assert (reply.status_code, reply.writes) == (refusal, []), (name, method, body, reply.exc_info)


@pytest.mark.parametrize("header", ["Referer", "Origin", "Authorization", "Accept", "X-Forwarded-For", "Cookie"])
@pytest.mark.parametrize("junk", ["http://[", "Bearer \xe9\0", "http://testserver/\xff\t", "evensides=\0; messages=:"])
def test_junk_in_a_header_is_no_server_error(site, db, header, junk):
    for caller, name in [(OWNER, "void-result"), (VISITOR, "login"), (VISITOR, "api:shares")]:
        reply = call(site.rated, caller, name, "POST", **{header: junk, "HX-Request": "true"})
        assert reply.status_code < 500, (name, reply.exc_info)
