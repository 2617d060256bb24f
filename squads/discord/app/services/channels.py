"""Which channel a league is run in."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction

from rosters.common import access
from rosters.models import League, Membership
from squads.discord.app.interactions import Interaction
from squads.models import DiscordChannel


def find_channel(league: League) -> DiscordChannel | None:
    return DiscordChannel.objects.filter(league=league).first()


def require_server_manager(interaction: Interaction) -> None:
    if not interaction.manages_server:
        raise PermissionDenied("Only someone with the Manage Server permission can connect a channel.")


@transaction.atomic
def connect(member: Membership, interaction: Interaction, *, joins_at_once: bool) -> DiscordChannel:
    """To the channel of the member's own interaction, in which Discord says what they may do in the server."""
    access.require_level(member, access.ADMIN)
    require_server_manager(interaction)
    league, here = member.league, interaction.channel
    league.lock()
    DiscordChannel.objects.filter(league=league).exclude(channel_id=interaction.channel_id).delete()
    details = {"guild_id": interaction.guild_id, "name": (here and here.name) or "", "joins_at_once": joins_at_once}
    try:
        return DiscordChannel.objects.update_or_create(details, league=league, channel_id=interaction.channel_id)[0]
    except IntegrityError:
        raise ValidationError("Another league is run in this channel. Use a channel for each league.") from None


@transaction.atomic
def choose_joining(league: League, joins_at_once: bool) -> DiscordChannel:
    league.lock()
    if (channel := find_channel(league)) is None:
        raise ValidationError("This league has no Discord channel.")
    channel.joins_at_once = joins_at_once
    channel.save(update_fields=["joins_at_once"])
    return channel


@transaction.atomic
def disconnect(league: League) -> None:
    """Those who joined through the channel stay members."""
    league.lock()
    DiscordChannel.objects.filter(league=league).delete()
