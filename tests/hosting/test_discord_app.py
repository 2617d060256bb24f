import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.squads.discord.stand_in import CHANNEL, SETTINGS, Person, open_discord

BUTTON = {"type": 2, "style": 1, "label": "Ping me", "custom_id": "night-pings:1:on"}
TRIES = 4  # A busy machine can spoil one. A site that waited for the lock would fail them all.


def is_crowd_answered_in_time(site, discord):
    pia, message = Person("pia"), discord.create(CHANNEL, {"components": [{"type": 1, "components": [BUTTON]}]})
    other = sqlite3.connect(site.data / "evensides.sqlite3", timeout=60)
    with closing(other), ThreadPoolExecutor(13) as crowd:
        other.execute("BEGIN IMMEDIATE")
        tapping = [crowd.submit(discord.click, pia, message, "Ping me") for _ in range(13)]
        teams = discord.command(pia, "teams", names="Ann 4, Bo 3, Cy 2, Di 1")
        taps = [each.result() for each in tapping]
    assert "Ann, Di" in teams.text
    assert all(tap.is_deferred and "No league is run" in tap.text for tap in taps)
    return not teams.is_deferred and all(each.is_in_time for each in [teams, *taps])


def test_a_crowd_is_answered_in_time_while_the_database_is_locked(site):
    with open_discord() as discord:
        site.env |= {**SETTINGS, "DISCORD_URL": discord.url}
        site.serve()
        site.wait_until_settled()
        discord.site_url = site.url
        assert discord.send({"type": 1}).json() == {"type": 1}
        assert any(is_crowd_answered_in_time(site, discord) for _ in range(TRIES))
