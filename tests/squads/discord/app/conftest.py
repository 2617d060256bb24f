import pytest

from squads.models import DiscordChannel, DiscordIdentity
from tests.squads.discord.stand_in import CHANNEL, GUILD, SETTINGS, Person, open_discord


@pytest.fixture
def discord(settings, transactional_db):
    """The site has an app. Handlers run on threads of their own, which see only what is committed."""
    with open_discord() as discord:
        for name, value in {**SETTINGS, "DISCORD_URL": discord.url}.items():
            setattr(settings, name, value)
        yield discord


def connect(league, joins_at_once=True):
    return DiscordChannel.objects.create(league=league, guild_id=GUILD, channel_id=CHANNEL, joins_at_once=joins_at_once)


def linked(member, manages_server=False):
    """The member as Discord knows them."""
    person = Person(member.user.username, manages_server)
    DiscordIdentity.objects.create(user=member.user, discord_id=person.id, username=person.username)
    return person
