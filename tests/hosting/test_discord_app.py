import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.squads.discord.stand_in import CHANNEL, SETTINGS, Person, open_discord

BUTTON = {"type": 2, "style": 1, "label": "Ping me", "custom_id": "night-pings:1:on"}


def test_a_crowd_is_answered_in_time_while_the_database_is_locked(site):
    """The stand-in fails any answer that takes three seconds."""
    with open_discord() as discord:
        site.env |= {**SETTINGS, "DISCORD_URL": discord.url}
        site.serve()
        discord.site_url, pia = site.url, Person("pia")
        message = discord.create(CHANNEL, {"components": [{"type": 1, "components": [BUTTON]}]})
        assert discord.send({"type": 1}).json() == {"type": 1}
        with closing(sqlite3.connect(site.data / "evensides.sqlite3")) as other, ThreadPoolExecutor(13) as crowd:
            other.execute("BEGIN IMMEDIATE")
            tapping = [crowd.submit(discord.click, pia, message, "Ping me") for _ in range(13)]
            teams = discord.command(pia, "teams", names="Ann 4, Bo 3, Cy 2, Di 1")
            taps = [each.result() for each in tapping]
        assert not teams.is_deferred
        assert "Ann, Di" in teams.text
        assert all(tap.is_deferred and "No league is run" in tap.text for tap in taps)
