"""The app's calls to Discord. None is made while Discord has asked us to wait."""

import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import msgspec
import requests
from django.conf import settings
from django.core.cache import cache
from django.views.decorators.debug import sensitive_variables

from rosters.tokens import digest
from squads.discord.app.credentials import App
from squads.discord.app.interactions import Reference
from squads.discord.app.replies import Message
from squads.discord.client import TIMEOUT_SECONDS, user_agent, wait_after

PATIENCE_SECONDS = 2.0
EVERY_ROUTE = "discord-pause"
UNKNOWN_MEMBER, UNKNOWN_MESSAGE, NOT_IN_VOICE, ANOTHERS_MESSAGE = 10007, 10008, 40032, 50005


class DiscordError(Exception):
    """`status` is 0 if Discord was not reached, and `code` is Discord's own. It holds no address, and so no token."""

    def __init__(self, status: int = 0, code: int = 0, wait: float = 0) -> None:
        super().__init__(f"Discord answered {status}, code {code}" if status else "Discord could not be reached")
        self.status, self.code, self.wait = status, code, wait

    @property
    def may_pass(self) -> bool:
        """An outage or a rate limit: the same call is worth trying again, after `wait` seconds."""
        return self.status in {0, HTTPStatus.TOO_MANY_REQUESTS} or self.status >= HTTPStatus.INTERNAL_SERVER_ERROR


class Refusal(msgspec.Struct):
    code: int = 0
    is_global: bool = msgspec.field(name="global", default=False)


class VoiceState(msgspec.Struct):
    channel_id: str | None = None


@sensitive_variables()
def call(method: str, path: str, into: Any = None, *, patience: float = PATIENCE_SECONDS, **options: Any) -> Any:
    """The reply, read as the type `into`. A rate limit is waited out if it ends within `patience` seconds."""
    deadline = time.time() + patience
    # Discord counts calls by their method and the channel, server or webhook that they name.
    route = f"{EVERY_ROUTE}:{method}:{digest('/'.join(path.split('/')[:4]))}"
    options["headers"] = {"User-Agent": user_agent(), **options.get("headers", {})}
    while True:
        _wait_for_turn(route, deadline)
        try:
            response = requests.request(
                method,
                f"{settings.DISCORD_URL}/api/v10{path}",
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                **options,
            )
        except requests.RequestException:
            raise DiscordError from None
        refusal = _refusal_in(response)
        if wait := wait_after(response):
            cache.set(EVERY_ROUTE if refusal.is_global else route, time.time() + wait, wait + 1)
        if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
            break
    if response.status_code >= HTTPStatus.MULTIPLE_CHOICES:
        raise DiscordError(response.status_code, refusal.code)
    try:
        return msgspec.json.decode(response.content, type=into) if into else None
    except msgspec.DecodeError:
        raise DiscordError from None


def _wait_for_turn(route: str, deadline: float) -> None:
    resumes_at = max(cache.get_many([EVERY_ROUTE, route]).values(), default=0)
    if (wait := resumes_at - time.time()) > 0:
        if resumes_at > deadline:
            raise DiscordError(HTTPStatus.TOO_MANY_REQUESTS, wait=wait)
        time.sleep(wait)


def _refusal_in(response: requests.Response) -> Refusal:
    with suppress(msgspec.DecodeError):  # The proxy in front of Discord answers in HTML.
        if not response.ok:
            return msgspec.json.decode(response.content, type=Refusal)
    return Refusal()


class Bot:
    """Each method may raise DiscordError. A task that can come back later gives no `patience`."""

    def __init__(self, app: App, patience: float = PATIENCE_SECONDS) -> None:
        self.app, self.patience = app, patience

    def call(self, method: str, path: str, into: Any = None, json: Any = None) -> Any:
        headers = {"Authorization": f"Bot {self.app.bot_token}"}
        return call(method, path, into, patience=self.patience, json=json, headers=headers)

    def post(self, channel_id: str, message: Message, nonce: str = "") -> str:
        """Gives the message's id. For a few minutes, the same `nonce` gives that id again and posts nothing."""
        once = {"nonce": digest(nonce)[:25], "enforce_nonce": True} if nonce else {}
        posted: Reference = self.call("POST", f"/channels/{channel_id}/messages", Reference, message.as_new() | once)
        return posted.id

    def edit(self, channel_id: str, message_id: str, message: Message) -> None:
        self.call("PATCH", f"/channels/{channel_id}/messages/{message_id}", json=message.as_edit())

    def delete(self, channel_id: str, message_id: str) -> None:
        self.call("DELETE", f"/channels/{channel_id}/messages/{message_id}")

    def voice_channel_of(self, guild_id: str, discord_id: str) -> str | None:
        try:
            state: VoiceState = self.call("GET", f"/guilds/{guild_id}/voice-states/{discord_id}", VoiceState)
        except DiscordError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            return None
        return state.channel_id

    def move(self, guild_id: str, discord_id: str, voice_channel_id: str) -> None:
        self.call("PATCH", f"/guilds/{guild_id}/members/{discord_id}", json={"channel_id": voice_channel_id})
