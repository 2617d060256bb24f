from datetime import timedelta

import pytest

from rosters.models import Player
from squads.discord.services import choose_posts
from squads.signup.services.plans import call_off, change_night, plan_night
from tests.squads.signup.helpers import say_in


@pytest.fixture
def night(organiser, clock):
    night = plan_night(organiser, clock.now + timedelta(days=4), capacity=2, place="@everyone's")
    clock.wait(minutes=1)
    return night


def titles(channel):
    return [text.split("**")[1] for text in channel.messages]


def test_answers_wait_for_the_morning_and_the_reminder_goes_a_day_before(night, channel, clock):
    players = Player.objects.bulk_create(Player(league=night.league, name=name) for name in ["Ann", "Bo", "Cy", "Di"])
    for player in players[:3]:
        say_in(night, player)
        clock.wait(minutes=5)
    assert titles(channel) == ["Who is in?"]
    assert "@everyone" not in channel.messages[0]
    clock.wait(hours=13)
    assert "Ann, Bo\n**Waiting**: Cy" in channel.messages[1]
    clock.now = night.starts_at - timedelta(days=1)
    clock.wait(minutes=1)
    assert titles(channel) == ["Who is in?", "Who is in?", "Reminder"]
    assert "**No answer yet**: Di" in channel.messages[2]


def test_a_move_and_a_call_off_are_posted_and_end_the_reminder(night, organiser, channel, clock):
    change_night(organiser, night, note="Bring a bib")
    clock.wait(minutes=1)
    change_night(organiser, night, starts_at=night.starts_at + timedelta(hours=1))
    clock.wait(minutes=1)
    call_off(organiser, night)
    clock.wait(minutes=1)
    clock.wait(days=3, hours=2)
    assert titles(channel) == ["Who is in?", "Moved", "Called off"]


def test_switching_them_on_again_brings_the_reminder_back(night, channel, clock):
    for is_on in (False, True):
        choose_posts(night.league, posts_sign_ups=is_on)
    clock.wait(days=3)
    assert titles(channel) == ["Who is in?", "Reminder"]
