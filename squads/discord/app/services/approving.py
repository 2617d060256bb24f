"""An admin lets someone in, and the tap that they came with is carried out."""

from django.db import transaction

from rosters.models import Membership
from squads.discord.app import dispatch
from squads.discord.app.handlers.joining import repeated
from squads.discord.app.interactions import Interaction, Kind, Person
from squads.discord.app.services import joining
from squads.discord.app.table import route_of
from squads.models import JoinRequest


def let_in(member: Membership, request_id: int) -> JoinRequest:
    request = joining.approve(member, request_id)
    channel, person = request.channel, Person(request.discord_id, request.username)
    asked = Interaction(Kind.MODAL, guild_id=channel.guild_id, channel_id=channel.channel_id, user=person)
    tap = repeated(asked, request.tap)
    if (route := route_of(tap)) and route.is_kept:
        transaction.on_commit(lambda: dispatch.handle(tap), robust=True)
    return request
