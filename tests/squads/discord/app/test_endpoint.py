import json
import sqlite3
from contextlib import closing, contextmanager
from threading import Event

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from rosters.common import access
from rosters.models import Player
from squads.discord.app import table
from squads.discord.app.callers import member_of, player_of
from squads.discord.app.replies import Button, Message, Style, Update, private
from squads.discord.app.routes import Command, Component
from tests.squads.discord.app.conftest import connect, linked
from tests.squads.discord.stand_in import CHANNEL, Person, signed

PING = json.dumps({"type": 1}).encode()


@pytest.fixture
def route(monkeypatch):
    return lambda route: monkeypatch.setattr(table, "ROUTES", [route, *table.ROUTES])


def button(discord, custom_id):
    return discord.create(CHANNEL, Message("Tap", [[Button("Go", Style.PRIMARY, custom_id)]]).as_new())


def test_a_signed_ping_gets_a_pong(discord):
    assert discord.send(PING, signed(PING, age=290)).json() == {"type": 1}


def test_nothing_is_read_without_a_fresh_signature(discord, settings):
    good = signed(PING)
    for body, headers in [
        (PING, {}),
        (PING + b" ", good),
        (b"not JSON", good),
        (PING, good | {"X-Signature-Ed25519": "zz"}),
        (PING, good | {"X-Signature-Timestamp": str(int(good["X-Signature-Timestamp"]) + 1)}),
        (PING, signed(PING, age=310)),
        (PING, signed(PING, age=-310)),
    ]:
        assert discord.send(body, headers).status_code == 401
    assert discord.send(b"not JSON").status_code == 400
    settings.DISCORD_PUBLIC_KEY = ""
    assert discord.send(PING).status_code == 401


def test_an_interaction_is_acted_on_once(discord, route):
    taps = []
    route(Component("tap", lambda interaction: taps.append(interaction.arguments)))
    tapped = discord.click(Person("pia"), button(discord, "tap:7:in"), "Go")
    assert discord.send(tapped.payload).json() == {"type": 6}
    assert taps == [["7", "in"]]


def test_rights_are_checked_on_every_click(discord, route, league, admin):
    route(Component("tap", lambda interaction: private(str(member_of(interaction, access.ADMIN)))))
    ada, message = linked(admin), button(discord, "tap")
    assert "No league" in discord.click(ada, message, "Go").text
    connect(league)
    assert discord.click(ada, message, "Go").text == "ada in Rift Night"
    league.memberships.update(level="member")
    for person in (ada, Person("stranger", manages_server=True)):
        refused = discord.click(person, message, "Go")
        assert refused.is_private
        assert "Only the league's admins" in refused.text


def test_a_first_tap_asks_for_a_name_and_is_then_carried_out(discord, route, league):
    route(Component("tap", lambda tap: Update(Message(f"{player_of(member_of(tap))} {tap.arguments}"))))
    connect(league)
    message = button(discord, "tap:7:in")
    discord.submit(discord.click(Person("pia"), message, "Go"), "Pia Quill#EUW")
    assert message.content == "Pia Quill ['7', 'in']"
    assert not Player.objects.get().user.has_usable_password()


def test_a_fault_is_answered_privately_and_logged_without_the_token(discord, route, caplog):
    route(Command("odd", lambda interaction: 1 / 0, "Fails"))
    answer = discord.command(Person("pia"), "odd")
    assert answer.is_private
    assert "ZeroDivisionError" in caplog.text
    assert answer.payload["token"] not in caplog.text


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_slow_command_is_deferred_and_a_refusal_stays_private(discord, route, is_refused):
    def slow(interaction):
        may_finish.wait(60)
        if is_refused:
            raise ValidationError("No")
        return Message("Yes")

    may_finish = Event()
    discord.hold_up()
    route(Command("slow", slow, "Waits", is_public=True))
    answer = discord.command(Person("pia"), "slow")
    assert answer.is_deferred
    discord.rate_limit(0.05)
    may_finish.set()
    assert (answer.text, answer.is_private) == ("No" if is_refused else "Yes", is_refused)
    assert [message.content for message in discord.messages()] == ([] if is_refused else ["Yes"])


@contextmanager
def locked_database():
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has one lock for all writers")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_locked_database_delays_taps_and_no_reader(discord, route):
    discord.hold_up()
    route(Component("tap", lambda interaction: private("Done")))
    route(Command("read", lambda interaction: private(str(Player.objects.count())), "Reads", writes=False))
    message = button(discord, "tap")
    with locked_database():
        taps = [discord.click(Person("pia"), message, "Go") for _ in range(5)]
        reads = [discord.command(Person("pia"), "read") for _ in range(3)]
        assert [read.text for read in reads] == ["0"] * 3
    assert not all(read.is_deferred for read in reads)  # a slow machine may defer one
    assert [(tap.is_deferred, tap.text, tap.is_private) for tap in taps] == [(True, "Done", True)] * 5
