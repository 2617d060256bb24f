import logging

import pytest

from squads.discord.app.bot import Bot, DiscordError
from squads.discord.app.credentials import current_app
from squads.discord.app.replies import Message
from squads.tasks import register_commands
from tests.conftest import api_of
from tests.squads.discord.stand_in import BOT_TOKEN, CHANNEL, CLIENT_SECRET, SETTINGS

APP = "/api/v1/site/discord/"
VALUES = {name.removeprefix("DISCORD_").lower(): value for name, value in SETTINGS.items()}


@pytest.fixture
def api(discord, settings, site_admin):
    for name in SETTINGS:
        setattr(settings, name, "")
    return api_of(site_admin)


def test_saved_values_win_and_the_commands_are_registered(api, discord, settings, caplog):
    caplog.set_level(logging.DEBUG)
    settings.DISCORD_BOT_TOKEN = "an older one"
    reply = api.put(APP, VALUES)
    assert reply.json()["has_commands"]
    assert {"teams", "stats", "standings", "connect"} <= {command["name"] for command in discord.commands}
    assert discord.send({"type": 1}).json() == {"type": 1}
    assert api.put(APP, {"bot_token": BOT_TOKEN}).status_code == 200
    assert not any(secret in f"{reply.content} {caplog.text} {current_app()}" for secret in (BOT_TOKEN, CLIENT_SECRET))
    api.delete(APP)
    assert current_app() is None


@pytest.mark.parametrize(
    "wrong", [{"app_id": "1"}, {"public_key": "a" * 64}, {"bot_token": "x"}, {"client_secret": "x"}]
)
def test_a_wrong_value_is_named_and_nothing_is_kept(api, wrong):
    assert api.put(APP, VALUES | wrong).json().keys() == wrong.keys()
    assert current_app() is None


def test_the_test_says_what_is_left(api, discord, settings):
    settings.PUBLIC_URL, settings.USES_TLS = "https://teams.example.org", True
    ours = api.put(APP, VALUES).json()
    assert len(api.post(f"{APP}test/").json()["steps"]) == 2
    discord.portal = {"interactions_endpoint_url": ours["interactions_url"], "redirect_uris": [ours["redirect_url"]]}
    assert api.post(f"{APP}test/").json()["steps"] == []
    with discord.outage():
        assert "could not be reached" in api.post(f"{APP}test/").text


def test_an_app_from_the_environment_gets_its_commands_once(discord):
    with discord.outage():
        register_commands()
    register_commands(), register_commands()
    assert discord.commands
    assert len(discord.calls) == 2


def test_the_bot_waits_out_a_short_limit_and_makes_no_call_during_a_long_one(discord):
    bot = Bot(current_app(), patience=60)
    discord.rate_limit(0.05, times=2)
    assert bot.post(CHANNEL, Message("😀" * 1500), nonce="a") == bot.post(CHANNEL, Message("Again"), nonce="a")
    assert [message.content for message in discord.messages()] == ["😀" * 999 + "…"]
    discord.rate_limit(600, is_global=True)
    for channel in (CHANNEL, "4"):
        with pytest.raises(DiscordError) as error:
            bot.post(channel, Message("Hello"))
        assert error.value.may_pass
        assert error.value.wait > 500
    assert len(discord.calls) == 5
