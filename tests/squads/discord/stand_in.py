"""A stand-in for Discord on loopback: one server, whose people use the app, and the API that the app calls.

It is written from Discord's documentation. Whatever of ours Discord would refuse is noted in `faults`.
"""

import json
import re
import time
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import RLock, Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import requests
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client

from tests.processes import wait_until
from tests.squads.discord import rules

APP_ID, GUILD, CHANNEL = "100000000000000001", "200000000000000002", "300000000000000003"
BOT_TOKEN, CLIENT_SECRET = "Bot.secret-token_0123456789", "client-secret_0123456789"
KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
SETTINGS = {
    "DISCORD_APP_ID": APP_ID,
    "DISCORD_PUBLIC_KEY": PUBLIC_KEY,
    "DISCORD_BOT_TOKEN": BOT_TOKEN,
    "DISCORD_CLIENT_SECRET": CLIENT_SECRET,
}
ENDPOINT = "/discord/interactions/"
DEADLINE_SECONDS, PRIVATE, MANAGE_SERVER = 3, 64, 32
A_LONG_TIME = 60

ids = count(900_000_000_000_000_000)


def new_id():
    return str(next(ids))


def signed(body, age=0):
    timestamp = str(int(time.time() - age))
    return {"X-Signature-Ed25519": KEY.sign(timestamp.encode() + body).hex(), "X-Signature-Timestamp": timestamp}


@dataclass
class Person:
    username: str
    manages_server: bool = False
    id: str = field(default_factory=new_id)


@dataclass
class Message:
    channel: str
    only_for: Person | None = None
    content: str = ""
    components: list = field(default_factory=list)
    pinged: list = field(default_factory=list)
    edits: int = 0
    is_another_apps: bool = False
    id: str = field(default_factory=new_id)

    @property
    def controls(self):
        """Buttons by their label, and selects by their placeholder."""
        return {each.get("label") or each["placeholder"]: each for row in self.components for each in row["components"]}

    def edit(self, body):
        self.content, self.components = body.get("content", self.content), body.get("components", self.components)
        self.edits += 1


@dataclass
class Exchange:
    """An interaction and what came of it. `message` is the one that its answer made or changed."""

    person: Person
    payload: dict
    original: Message | None = None
    callback: dict | None = None
    message: Message | None = None
    is_in_time: bool = False

    @property
    def is_deferred(self):
        return self.callback["type"] in {5, 6}

    @property
    def modal(self):
        return self.callback["data"] if self.callback["type"] == 9 else None

    @property
    def text(self):
        """Waits for the reply, if it was deferred."""
        assert not self.modal, "The answer is a form."
        wait_until(lambda: self.message)
        return self.message.content

    @property
    def is_private(self):
        return bool(self.text and self.message.only_for)


class RefusedError(Exception):
    """Its arguments are the status and Discord's code."""


class Discord(ThreadingHTTPServer):
    """Interactions go to Django's test client, or to a running site once `site_url` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.site_url = f"http://127.0.0.1:{self.server_port}", None
        # What the test client says in place of the server's front. With time to spare, no slow machine defers a reply.
        self.queued_seconds = -A_LONG_TIME
        self.lock = RLock()
        self.all_messages, self.exchanges, self.nonces, self.grants = {}, {}, {}, {}
        self.calls, self.faults, self.commands = [], [], []
        self.voice = {}  # a person's id: their voice channel's
        self.logged_in = None  # who a browser is, on Discord's login page
        self.closed_channels = set()  # text or voice channels that the bot may not use
        self.portal = {"interactions_endpoint_url": None, "redirect_uris": []}
        self.is_down, self.limits, self.limited_until = False, [], {}

    # What people do.

    def command(self, person, name, subcommand=None, /, channel=CHANNEL, **options):
        kinds = {str: 3, int: 4, bool: 5}
        given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
        given = [{"name": subcommand, "type": 1, "options": given}] if subcommand else given
        return self.interact(person, 2, {"id": new_id(), "name": name, "type": 1, "options": given}, channel)

    def click(self, person, message, label, values=None):
        control = message.controls[label]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        return self.interact(person, 3, data | ({"values": values} if values else {}), message.channel, message)

    def submit(self, asked, *texts):
        """Fill in the modal that `asked` was answered with."""
        entries = [
            {"type": 18, "component": {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}}
            for label, text in zip(asked.modal["components"], texts, strict=True)
        ]
        data = {"custom_id": asked.modal["custom_id"], "components": entries}
        return self.interact(asked.person, 5, data, asked.payload["channel_id"], asked.original)

    def interact(self, person, kind, data, channel=CHANNEL, message=None):
        user = {"id": person.id, "username": person.username, "global_name": None}
        payload = {
            "id": new_id(),
            "application_id": APP_ID,
            "type": kind,
            "token": f"interaction-token-{new_id()}",
            "guild_id": GUILD,
            "channel_id": channel,
            "channel": {"id": channel, "name": "in-house", "type": 0},
            "member": {"user": user, "nick": None, "permissions": str(3072 | MANAGE_SERVER * person.manages_server)},
            "data": data,
        }
        if message:
            flags = PRIVATE if message.only_for else 0
            payload["message"] = {"id": message.id, "flags": flags, "content": message.content}
        exchange = self.exchanges[payload["token"]] = Exchange(person, payload, message)
        started, worked = time.monotonic(), time.process_time()
        response = self.send(payload)
        exchange.is_in_time = time.monotonic() - started < DEADLINE_SECONDS
        assert time.process_time() - worked < DEADLINE_SECONDS, "Even an idle machine would not respond in time."
        assert response.status_code == 200, response.content
        with self.lock:
            self.take_answer(exchange, response.json())
        return exchange

    def send(self, payload, headers=None):
        body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        headers = signed(body) if headers is None else headers
        if self.site_url:
            return requests.post(
                self.site_url + ENDPOINT, body, headers={"Content-Type": "application/json", **headers}
            )
        front = {"evensides.arrived_at": time.monotonic() - self.queued_seconds}
        return Client(enforce_csrf_checks=True).post(ENDPOINT, body, "application/json", headers=headers, **front)

    def authorize(self, person, url):
        """Agree on Discord's login page. Gives the address that the browser is sent back to."""
        asked = dict(parse_qsl(urlsplit(url).query))
        assert url.startswith(f"{self.url}/oauth2/authorize?")
        assert (asked["client_id"], asked["scope"], asked["response_type"]) == (APP_ID, "identify", "code")
        self.grants[code := new_id()] = (person, asked["redirect_uri"])
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def messages(self, channel=CHANNEL):
        """What everyone in the channel sees, oldest first."""
        return [each for each in list(self.all_messages.values()) if each.channel == channel and not each.only_for]

    def delete(self, message):
        del self.all_messages[message.id]

    # What goes wrong.

    @contextmanager
    def outage(self):
        self.is_down = True
        try:
            yield
        finally:
            self.is_down = False

    def hold_up(self):
        """From now on, interactions have used up all their time in the site's queue."""
        self.queued_seconds = DEADLINE_SECONDS

    def rate_limit(self, seconds, times=1, is_global=False):
        """Answer the next calls with 429. Calling again too soon is a fault."""
        self.limits += [(seconds, is_global)] * times

    # What the app does.

    def take_answer(self, exchange, callback):
        assert not (faults := rules.callback_faults(exchange.payload, callback)), faults
        kind, data = callback["type"], callback.get("data", {})
        if kind in {4, 5}:
            made = self.create(exchange.payload["channel_id"], data, exchange.person)
            exchange.original, exchange.message = made, made if kind == 4 else None
        elif kind == 7:
            exchange.message = exchange.original
            exchange.message.edit(data)
        exchange.callback = callback

    def create(self, channel, body, caller=None):
        message = Message(channel, caller if body.get("flags", 0) & PRIVATE else None)
        message.content, message.components = body.get("content", ""), body.get("components", [])
        allowed = body.get("allowed_mentions", {}).get("users", [])
        message.pinged = [each for each in re.findall(r"<@(\d+)>", message.content) if each in allowed]
        self.all_messages[message.id] = message
        return message

    def serve(self, method, path, headers, body):
        self.calls.append((method, path, body))
        if self.is_down:
            return 503, "<html>upstream connect error</html>"
        route = (method, *path.split("/")[:4])
        if time.monotonic() < max(self.limited_until.get(key, 0) for key in (route, "global")):
            self.faults.append(f"{method} {path} did not wait out a 429")
        if self.limits:
            seconds, is_global = self.limits.pop(0)
            self.limited_until["global" if is_global else route] = time.monotonic() + seconds
            return 429, {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
        if faults := rules.request_faults(method, path, headers, body):
            self.faults += faults
            return 400, {"message": "Invalid Form Body", "code": 50035}
        try:
            return 200, self.carry_out(method, path.split("/")[1:], headers.get("Authorization"), body)
        except RefusedError as refusal:
            return refusal.args[0], {"message": "Refused", "code": refusal.args[1]}

    def carry_out(self, method, path, authorization, body):
        match path:
            case ["webhooks", app_id, token, *rest] if app_id == APP_ID:
                return self.follow_up(method, token, rest, body)
            case ["oauth2", "token"]:
                return self.grant(authorization, body)
            case ["users", "@me"]:
                person, _ = self.grants.pop(authorization)
                return {"id": person.id, "username": person.username, "global_name": None}
        if authorization != f"Bot {BOT_TOKEN}":
            raise RefusedError(401, 0)
        match path:
            case ["applications", "@me"]:
                return {"id": APP_ID, "name": "Evensides", "verify_key": PUBLIC_KEY, **self.portal}
            case ["applications", app_id, "commands"] if app_id == APP_ID:
                self.commands = body
                return body
            case ["channels", channel, "messages", *rest]:
                return self.in_channel(method, channel, rest, body)
            case ["guilds", _, "voice-states" | "members", person]:
                return self.in_voice(method, person, body)
        raise RefusedError(404, 0)

    def follow_up(self, method, token, rest, body):
        exchange = self.exchanges.get(token)
        if not (exchange and exchange.callback):
            raise RefusedError(404, 10015)
        if rest:
            self.change(method, exchange.original.id, body)
            exchange.message = exchange.original if method == "PATCH" else None
        else:
            exchange.message = self.create(exchange.payload["channel_id"], body, exchange.person)
        return {}

    def in_channel(self, method, channel, rest, body):
        if channel in self.closed_channels:
            raise RefusedError(403, 50001)
        if rest:
            return self.change(method, rest[0], body)
        nonce = body["nonce"] if body.get("enforce_nonce") else new_id()
        if nonce not in self.nonces:
            self.nonces[nonce] = self.create(channel, body)
        return {"id": self.nonces[nonce].id}

    def change(self, method, message_id, body):
        if not (message := self.all_messages.get(message_id)):
            raise RefusedError(404, 10008)
        if message.is_another_apps:
            raise RefusedError(403, 50005)
        if method == "DELETE":
            self.delete(message)
        elif method == "PATCH":
            message.edit(body)
        return {"id": message.id}

    def in_voice(self, method, person, body):
        if person not in self.voice:
            raise RefusedError(*((404, 10065) if method == "GET" else (400, 40032)))
        if method == "PATCH":
            if body["channel_id"] in self.closed_channels:
                raise RefusedError(403, 50013)
            self.voice[person] = body["channel_id"]
        return {"channel_id": self.voice[person]}

    def grant(self, authorization, form):
        if authorization != f"Basic {b64encode(f'{APP_ID}:{CLIENT_SECRET}'.encode()).decode()}":
            raise RefusedError(401, 0)
        token = new_id()
        if form["grant_type"] == "authorization_code":
            grant = self.grants.pop(form["code"], None)
            if not grant or grant[1] != form["redirect_uri"]:
                raise RefusedError(400, 0)
            self.grants[f"Bearer {token}"] = grant
        return {"access_token": token, "token_type": "Bearer", "expires_in": 604800}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = json.loads(raw) if self.headers.get("Content-Type") == "application/json" else dict(parse_qsl(raw))
        with self.server.lock:
            status, reply = self.server.serve(self.command, self.path.removeprefix("/api/v10"), self.headers, body)
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self):
        if not self.path.startswith("/oauth2/authorize?"):
            return self.answer()
        self.send_response(302)
        self.send_header("Location", self.server.authorize(self.server.logged_in, self.server.url + self.path))
        return self.end_headers()

    do_POST = do_PUT = do_PATCH = do_DELETE = answer  # noqa: N815

    def log_message(self, *args):
        pass


@contextmanager
def open_discord():
    rules.specification()  # read now, and not on an interaction's time
    with Discord() as discord:
        Thread(target=discord.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield discord
        finally:
            discord.shutdown()
    assert not discord.faults, discord.faults
