"""The schema's words and examples, which are all that a bot's author has to go by."""

import json
import re

import pytest
import requests
import schemathesis
from django.core.files.base import ContentFile
from drf_spectacular.generators import SchemaGenerator

from config.schema.glossary import GLOSSARY, SELF_EXPLAINING
from config.schema.hooks import examples
from rosters.models import Role
from rosters.players.services.ratings import rate_players
from tests.conftest import api_of
from tests.squads.scoreboards.files import TEN, Game

RATINGS = {"Dana": 7, "Emeka": 9, "Noor": 4, "Yuki": 6}


@pytest.fixture(scope="module")
def document():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))


@pytest.fixture
def calls(document):
    """Each call's path and method, by its id."""
    paths = document["paths"].items()
    return {each["operationId"]: (path, method) for path, methods in paths for method, each in methods.items()}


def test_every_field_is_described_unless_its_name_says_it_all(document):
    fields = [
        (component, name, field)
        for component, shape in document["components"]["schemas"].items()
        for name, field in shape.get("properties", {}).items()
        if not component.startswith("Paginated")
    ]
    silent = [(where, name) for where, name, field in fields if not field.get("description")]
    assert [f"{where}.{name}" for where, name in silent if name not in SELF_EXPLAINING] == []
    assert (
        GLOSSARY.keys() - {name for _, name, field in fields if field.get("description") == GLOSSARY.get(name)} == set()
    )


@pytest.fixture
def replies(calls, league, club, owner):
    """To the example requests, sent in order. An id in a path is that of the latest such thing to be made."""
    for pk, (name, role) in enumerate(zip(TEN, Role.values * 2, strict=True), 1):
        league.players.create(pk=pk, name=name, main_role=role, entered_rank=1000 + 70 * pk)
    rated = {
        club.players.create(pk=pk, name=name, discord_id=f"1000000000000000{pk}"): rating
        for pk, (name, rating) in enumerate(RATINGS.items(), 11)
    }
    rate_players(club.memberships.get(user=owner.user), rated)
    api, latest, replies = api_of(owner), {"answers": 11}, []
    for example in examples():
        path, method = calls[example["operation"]]
        latest["leagues"] = example.get("league")
        path = re.sub(r"(\w+)/{\w+}", lambda found: f"{found[1]}/{latest[found[1]]}", path)
        body = example.get("request", example.get("query", {}))
        if "file" in body:
            reply = api.post(path, body | {"file": ContentFile(Game().replay(), "game.rofl")}, "multipart")
        else:
            reply = getattr(api, method)(path, body, format="json")
        assert reply.status_code < 400, (example["summary"], reply.data)
        replies.append(reply)
        if method == "post" and "id" in reply.data:
            latest[f"{reply.data['kind']}s" if "kind" in reply.data else path.split("/")[-2]] = reply.data["id"]
    return replies


def test_the_example_requests_are_accepted(replies):
    for example, reply in zip(examples(), replies, strict=True):
        assert reply.status_code == example["status"], (example["summary"], reply.data)
        assert example["reply"].keys() <= reply.data.keys(), example["summary"]


def test_the_example_replies_are_shown_and_fit_the_schema(document, calls):
    schema = schemathesis.openapi.from_dict(document)
    for example in examples():
        path, method = calls[example["operation"]]
        shown = document["paths"][path][method]["responses"][str(example["status"])]["content"]["application/json"]
        reply = schemathesis.Response(
            status_code=example["status"],
            headers={"content-type": ["application/json"]},
            content=json.dumps(shown["examples"][example["summary"]]["value"]).encode(),
            request=requests.Request(method, f"http://localhost{path}").prepare(),
            elapsed=0,
            verify=False,
        )
        schema[path][method].validate_response(reply)
