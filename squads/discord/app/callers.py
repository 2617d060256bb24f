"""Who is tapping, and what they may do. It is looked up anew for every interaction, as for every page."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied

from rosters.common import access
from rosters.models import Membership, Player
from squads.discord.app.interactions import Interaction
from squads.models import DiscordChannel, DiscordIdentity

NO_LEAGUE = "No league is run in this channel. One of a league's admins can connect it with /connect."


class StrangerError(Exception):
    """The caller has yet to say who they are. They are asked, and their tap is then carried out."""


def channel_of(interaction: Interaction) -> DiscordChannel:
    channels = DiscordChannel.objects.select_related("league")
    if channel := channels.filter(guild_id=interaction.guild_id, channel_id=interaction.channel_id).first():
        return channel
    raise PermissionDenied(NO_LEAGUE)


def find_member(channel: DiscordChannel, discord_id: str) -> Membership | None:
    members = channel.league.memberships.select_related("user")
    return members.filter(user__discord_identity__discord_id=discord_id, user__is_active=True).first()


def member_of(interaction: Interaction, level: str = access.MEMBER) -> Membership:
    """The caller in the channel's league. A write then goes inside `access.locked(member)`."""
    member = find_member(channel_of(interaction), interaction.caller.id)
    if member is None:
        if level == access.MEMBER:
            raise StrangerError
        raise PermissionDenied(f"Only the league's {level}s can do that. If you are one, link Discord to your account.")
    access.require_level(member, level)
    return member


def player_of(member: Membership) -> Player:
    if member.player is None:
        raise StrangerError
    return member.player


def discord_ids(player_ids: Iterable[int]) -> dict[int, str]:
    """By player id, for those whom Discord itself has vouched for."""
    identities = DiscordIdentity.objects.filter(user__players__in=list(player_ids))
    return dict(identities.values_list("user__players", "discord_id"))
