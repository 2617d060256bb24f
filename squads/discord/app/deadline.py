"""Discord drops an interaction that has no answer after three seconds.

So a handler runs on a worker thread. If it is done in time, its reply is the answer. If not, the answer is "wait",
and the reply follows through the interaction's token.
"""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from enum import IntEnum
from http import HTTPStatus
from typing import assert_never

from django.db import close_old_connections

from squads.discord.app import bot, dispatch
from squads.discord.app.credentials import App
from squads.discord.app.interactions import Interaction, Kind
from squads.discord.app.replies import PRIVATE, Json, Message, Modal, Reply, Update, private
from squads.discord.app.table import route_of

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.8
# However long it queued, a request waits this much for a handler that the database's lock cannot hold up.
READING_SECONDS = 0.7
RETRY_SECONDS = (0.2, 1, 3, 10, 30)
TOO_LATE_TO_ASK = "The site was busy just then. Please try that again."

# Apart, so that writers who wait for a lock hold up no reader. The pool of connections in settings.py counts these.
_writers = ThreadPoolExecutor(3, "discord-writer")
_readers = ThreadPoolExecutor(2, "discord-reader")
_couriers = ThreadPoolExecutor(4, "discord-courier")


class Callback(IntEnum):
    PONG = 1
    MESSAGE = 4
    THINKING = 5
    ACCEPTED = 6
    UPDATE = 7
    MODAL = 9


def respond(app: App, interaction: Interaction, arrived_at: float) -> Json:
    if interaction.type == Kind.PING:
        return {"type": Callback.PONG}
    route = route_of(interaction)
    writes, is_public = (route.writes, route.is_public) if route else (False, False)
    work = (_writers if writes else _readers).submit(_work, interaction)
    time_left = arrived_at + PATIENCE_SECONDS - time.monotonic()
    try:
        return _callback(interaction, work.result(max(time_left, 0 if writes else READING_SECONDS)))
    except TimeoutError:
        work.add_done_callback(lambda _: _couriers.submit(_deliver, app, interaction, work, is_public))
    if interaction.message:
        return {"type": Callback.ACCEPTED}
    return {"type": Callback.THINKING, "data": {"flags": 0 if is_public else PRIVATE}}


def _work(interaction: Interaction) -> Reply:
    close_old_connections()  # as Django does around a request
    try:
        return dispatch.answer(interaction)
    finally:
        close_old_connections()


def _callback(interaction: Interaction, reply: Reply) -> Json:
    match reply:
        case Message():
            return {"type": Callback.MESSAGE, "data": reply.as_new()}
        case Update(message):
            return {"type": Callback.UPDATE, "data": message.as_edit()}
        case Modal():
            return {"type": Callback.MODAL, "data": reply.as_json()}
        case None if interaction.message:
            return {"type": Callback.ACCEPTED}
        case None:
            return _callback(interaction, private("That is done."))
        case _:
            assert_never(reply)


def _deliver(app: App, interaction: Interaction, work: Future[Reply], is_public: bool) -> None:
    reply = work.result()
    if isinstance(reply, Modal):  # Only a first answer can be a form.
        reply = private(TOO_LATE_TO_ASK)
    webhook = f"/webhooks/{app.app_id}/{interaction.token}"
    original = f"{webhook}/messages/@original"  # the message that was tapped, or else the "thinking" one
    try:
        if isinstance(reply, Update):
            _insist("PATCH", original, reply.message.as_edit())
        elif reply and interaction.message:
            _insist("POST", webhook, reply.as_new())
        elif reply and reply.is_private != is_public:
            _insist("PATCH", original, reply.as_edit())
        elif reply:  # A message cannot change who sees it.
            _insist("DELETE", original)
            _insist("POST", webhook, reply.as_new())
    except bot.DiscordError as error:
        logger.warning("Could not deliver the answer to %r: %s", interaction, error)


def _insist(method: str, path: str, body: Json | None = None) -> None:
    for tries, pause in enumerate(RETRY_SECONDS):
        try:
            bot.call(method, path, json=body)
        except bot.DiscordError as error:
            is_early = error.status == HTTPStatus.NOT_FOUND and tries < 2  # Our "wait" is still on its way.
            if not (error.may_pass or is_early):
                raise
            time.sleep(min(max(pause, error.wait), RETRY_SECONDS[-1]))
        else:
            return
    bot.call(method, path, json=body)
