"""Requests as a browser or a script sends them, and a way to serve them without a socket."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client, RequestFactory

from config.wsgi import application
from rosters.accounts.services.api_tokens import create_token
from rosters.models import User

API = "/api/v1/"
CSRF_SECRET = "b" * 32


class Call(NamedTuple):
    method: str
    path: str
    headers: dict[str, str]
    body: str = ""


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Visitor:
    """Uses a session for pages, and a token for REST."""

    page_headers: dict[str, str] = field(default_factory=dict)
    api_headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def logged_in(cls, user: User) -> Self:
        client = Client()
        client.force_login(user)
        cookies = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}; csrftoken={CSRF_SECRET}"
        _, token = create_token(user, "Benchmark", can_write=True)
        return cls({"Cookie": cookies, "X-CSRFToken": CSRF_SECRET}, {"Authorization": f"Bearer {token}"})

    def get(self, path: str) -> Call:
        return Call("GET", path, self.api_headers if path.startswith(API) else self.page_headers)

    def send(self, path: str, method: str = "POST", **data: Any) -> Call:
        if path.startswith(API):
            return Call(method, path, self.api_headers | {"Content-Type": "application/json"}, json.dumps(data))
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return Call(method, path, self.page_headers | form, urlencode(data, doseq=True))


def answer(call: Call) -> Reply:
    """Through the WSGI application itself: the test client skips the CSRF check and the database's health check."""
    request = RequestFactory().generic(call.method, call.path, call.body, headers={"Host": "localhost", **call.headers})
    response = application(request.environ, lambda status, headers: None)
    body = b"".join(response)
    response.close()
    return Reply(response.status_code, dict(response.headers), body)


def fetch(call: Call) -> Reply:
    """The reply at the end of any redirects. A refusal ends the benchmark, as its time would mean nothing."""
    reply = answer(call)
    if reply.status == 302:
        return fetch(Call("GET", reply.headers["Location"], call.headers))
    if reply.status >= 400 or b'class="notice error' in reply.body:
        raise SystemExit(f"{call.method} {call.path} was refused ({reply.status}): {reply.body[:5000].decode()}")
    return reply
