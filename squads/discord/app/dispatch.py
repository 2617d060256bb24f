"""Runs an interaction's handler, once, and turns whatever it refuses into a private reply."""

import logging

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.db import OperationalError
from django.http import Http404

from rosters.common import once
from rosters.common.waiting import StillWorking
from squads.discord.app.callers import StrangerError
from squads.discord.app.handlers.joining import ask_who
from squads.discord.app.interactions import Interaction
from squads.discord.app.replies import Forward, Reply, private
from squads.discord.app.table import route_of
from squads.discord.markup import plain

logger = logging.getLogger(__name__)

GONE = "That is no longer there, so nothing was done."
BUSY = "The site is busy, so nothing was done. Try again in a moment."
FAULT = "That hit a fault in Evensides. The server's log has the details."


def answer(interaction: Interaction) -> Reply:
    """Never raises. An interaction that has been acted on before gets None."""
    try:
        route = route_of(interaction)
        if route and route.writes and not once.is_first(f"discord {interaction.id}"):
            return None
        return handle(interaction)
    except OperationalError as error:
        logger.warning("Could not answer %r: %s", interaction, error)
        return private(BUSY)
    except Exception:
        logger.exception("Could not answer %r", interaction)
        return private(FAULT)


def handle(interaction: Interaction) -> Reply:
    if (route := route_of(interaction)) is None:
        return private(GONE)
    try:
        reply = route.handler(interaction)
    except StrangerError:
        reply = ask_who(interaction, is_kept=route.is_kept)
    except ValidationError as refusal:
        reply = private(plain(" ".join(refusal.messages)))
    except (PermissionDenied, StillWorking) as refusal:
        reply = private(plain(str(refusal)))
    except (Http404, ObjectDoesNotExist):
        reply = private(GONE)
    return handle(reply.interaction) if isinstance(reply, Forward) else reply
