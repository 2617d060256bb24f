"""No request's body can make the site check more items than a stated limit."""

import re

from drf_spectacular.generators import SchemaGenerator

from tests.guards.calls import ROUTES, calls_in, path_of, send
from tests.guards.inputs import inputs

TOO_MANY = 20_000  # past every limit


def overfull(shape, schema):
    """For each list or dict in a shape, at any depth: a value in which that one is too long, and full of junk."""
    if "$ref" in shape:
        shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
    for option in shape.get("allOf", []) + shape.get("oneOf", []):
        yield from overfull(option, schema)
    if "items" in shape:
        yield [None] * TOO_MANY
        yield from ([each] * shape.get("minItems", 1) for each in overfull(shape["items"], schema))
    if "additionalProperties" in shape:
        yield dict.fromkeys(map(str, range(TOO_MANY)))
    for name, field in shape.get("properties", {}).items():
        yield from ({name: each} for each in overfull(field, schema))


def test_every_list_and_dict_is_counted_before_its_items_are_checked(scene):
    schema, tried = SchemaGenerator().get_schema(public=True), 0
    paths = {re.sub("{.*?}", "*", path): calls for path, calls in schema["paths"].items()}
    for name, method, caller in calls_in(scene):
        operation = paths.get(re.sub("<.*?>", "*", ROUTES[name]), {}).get(method.lower(), {})
        shape = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
        for body in overfull(shape, schema):
            reply = send(scene, caller, method, path_of(scene, name), inputs(scene, name, method) | body)
            where = name, method, list(body), reply.body[:300]
            assert (reply.status_code, reply.writes) == (400, []), where
            assert len(reply.body) < 5_000, where
            # DRF names each item that it has checked, where msgspec stops at the first.
            assert b'"20":' not in reply.body, where
            tried += 1
    assert tried > 50
