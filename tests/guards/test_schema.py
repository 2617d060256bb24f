"""The API against its own OpenAPI schema."""

import io
import json
import os
import re

import pytest
import schemathesis
from django.core.files import File
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.guards.calls import ROUTES, caller_for, path_values, undone
from tests.guards.inputs import inputs
from tests.guards.table import WHO, exists_in
from tests.guards.world import Caller

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
CALLS = [call for call in WHO if call[0].startswith("api:") and call[0] not in {"api:schema", "api:docs"}]
EXAMPLES = int(os.environ.get("SCHEMA_EXAMPLES", "10"))  # For a call of many fields. Raise it for a longer search.
MANY_FIELDS = 5


@pytest.fixture(scope="module")
def document():
    text = io.StringIO()
    call_command("spectacular", "--fail-on-warn", "--validate", "--format", "openapi-json", stdout=text)
    return json.loads(text.getvalue())


@pytest.fixture(scope="module")
def operations(document):
    """By method and path, the path without its parameters' names."""
    schema = schemathesis.openapi.from_dict(document)
    site = get_wsgi_application()
    schema.app = lambda environ, respond: site({"REMOTE_ADDR": "127.0.0.1", **environ}, respond)
    # As Django's test client does, or each request would close the connection that holds the world.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield {
        (method.upper(), re.sub("{.*?}", "*", path)): schema[path][method]
        for path, methods in document["paths"].items()
        for method in methods
    }
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def key_of(name, method):
    return method, re.sub("<.*?>", "*", ROUTES[name])


def test_the_schema_describes_every_call(db, document, operations):
    assert operations.keys() == {key_of(*call) for call in CALLS}
    described = [operation for methods in document["paths"].values() for operation in methods.values()]
    assert [each["operationId"] for each in described if not each["summary"]] == []
    assert {tag for each in described for tag in each["tags"]} == {tag["name"] for tag in document["tags"]}
    assert all({"bearerAuth": []} in each["security"] for each in described)


class Target:
    """One call in one league, with real ids in its path and a token that may make it."""

    def __init__(self, operations, scene, name, method):
        self.operation = operations[key_of(name, method)]
        self.path = dict(zip(re.findall("{(.*?)}", self.operation.path), path_values(scene, name), strict=True))
        self.good = inputs(scene, name, method)
        self.headers = scene.headers[Caller(caller_for(name, method).user, "write")]

    def good_case(self):
        if self.operation.method.upper() == "GET":
            return self.operation.Case(path_parameters=self.path, query=self.good)
        if isinstance(file := self.good.get("file"), File):
            takes_many = self.operation.path.endswith("/scoreboards/")
            body = self.good | {"file": [file.read()] if takes_many else file.read()}
            return self.operation.Case(path_parameters=self.path, body=body, media_type="multipart/form-data")
        return self.operation.Case(path_parameters=self.path, body=self.good, media_type="application/json")

    def draw_case(self, draw):
        """Most fields of a good body are laid over some of the made-up ones, so that real ids take them further."""
        mode = draw(st.sampled_from(schemathesis.GenerationMode))
        case = draw(self.operation.as_strategy(mode, path_parameters=self.path))
        if isinstance(case.body, dict) and case.media_type == "application/json" and draw(st.booleans()):
            case.body |= {field: value for field, value in self.good.items() if draw(st.integers(0, 3)) < 3}
        return case

    def check(self, case):
        with undone():
            return case.call_and_validate(base_url="http://localhost", headers=self.headers, checks=CHECKS)


def examples_for(operation, document):
    """In proportion to its fields: most calls take only a page number or a version, and have little to find."""
    fields = len(operation.query)
    for body in list(operation.definition.raw.get("requestBody", {}).get("content", {}).values())[:1]:
        component = body["schema"].get("$ref", "").rpartition("/")[-1]
        fields += len(document["components"]["schemas"].get(component, {}).get("properties", ())) or MANY_FIELDS
    return max(2, EXAMPLES * min(fields, MANY_FIELDS) // MANY_FIELDS)


@pytest.mark.parametrize(("name", "method"), CALLS)
def test_every_reply_is_a_documented_one(site, db, document, operations, name, method):
    scenes = [scene for scene in (site.lol, site.rated) if exists_in(scene.league, name)]
    targets = [Target(operations, scene, name, method) for scene in scenes]
    for target in targets:
        reply = target.check(target.good_case())
        assert reply.status_code < 400, reply.text

    examples = examples_for(targets[0].operation, document)

    @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(targets), st.data())
    def fuzz(target, data):
        target.check(target.draw_case(data.draw))

    if targets[0].operation.body or targets[0].operation.query:
        fuzz()
