from datetime import timedelta

import pytest
from django.utils import timezone

from rosters.leagues.services.members import remove_member
from rosters.players.services.players import update_player
from squads.discord.app.bot import Bot, DiscordError
from squads.discord.services import set_webhook
from squads.discord.wording import messages_of
from squads.honours.services import set_consent
from squads.models import NightMessage, Post
from squads.nights.services import games, nights
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.results.services.recording import record_game
from squads.signup.services.answers import Via, answer
from squads.signup.services.plans import call_off, change_night, plan_night
from tests.squads.discord.app.conftest import connect
from tests.squads.discord.app.nights.conftest import line, live
from tests.squads.discord.channel import ADDRESS
from tests.squads.discord.stand_in import CHANNEL
from tests.squads.honours.conftest import ten_players
from tests.squads.honours.scenes import add_scoreboard, ordinary
from tests.squads.nights.helpers import play, summoners


@pytest.fixture
def night(host, owner):
    return plan_night(owner, timezone.now() + timedelta(days=3))


def test_what_is_done_on_the_site_shows(discord, worker, night, owner):
    ann, bo, cy = summoners(owner.league, 3)
    for player in (ann, bo, cy):
        answer(night, player, True, via=Via.LINK)
    worker.wait()
    [message] = discord.messages()
    for change, shown in [
        (lambda: update_player(ann, name="@everyone *"), "@\u2060everyone \\*, Bo, Cy"),
        (lambda: merge_players(cy, bo), "**2 in**"),
        (lambda: erase_player(bo), "**1 in**"),
        (lambda: change_night(owner, night, place="The loft"), "The loft"),
        (lambda: call_off(owner, night), "Called off"),
    ]:
        change()
        worker.wait()
        assert shown in message.content


def test_an_erased_name_leaves_an_old_recap_and_a_deleted_one_stays_deleted(discord, worker, host, owner):
    ann, bo = summoners(owner.league, 2)
    play(owner, nights.start_night(owner, [ann, bo]))
    worker.wait()
    worker.wait(days=30)
    [message] = discord.messages()
    assert line(message, "1 game")
    assert NightMessage.objects.get().due_at is None
    erase_player(ann)
    worker.wait()
    assert "Ann" not in message.content
    assert "Former player" in message.content
    discord.delete(message)
    erase_player(bo)
    worker.wait()
    assert not discord.messages()


def test_a_recap_has_a_players_figures_only_while_they_agree(discord, worker, host, member, admin):
    night = nights.start_night(member, ten_players(member, admin))
    result = play(member, night).results.get()
    seat = [each.player.name for each in result.seats].index("Ana")
    add_scoreboard(result, ordinary(**{f"seat{seat}": {"kills": 31}}))
    nights.finish(member, night)
    worker.wait()
    [message] = discord.messages()
    assert "Most" not in message.content
    for agrees in (True, False):
        set_consent(member, agrees)
        worker.wait()
        assert ("Ana (31)" in message.content) == agrees
    set_consent(member, True)
    worker.wait(days=30)
    assert "Ana (31)" in message.content
    remove_member(member, member)
    worker.wait()
    assert "Ana (31)" not in message.content


def test_a_deleted_message_comes_back_though_nothing_changes(discord, worker, night):
    worker.wait()
    discord.delete(*discord.messages())
    worker.wait(minutes=10)
    [message] = discord.messages()
    assert "In" in live(message)


def test_a_post_whose_answer_was_lost_is_not_posted_twice(discord, worker, night, owner, monkeypatch):
    def unanswered(*args, post=Bot.post):
        post(*args)
        raise DiscordError

    with monkeypatch.context() as patch:
        patch.setattr(Bot, "post", unanswered)
        worker.wait()
    change_night(owner, night, place="The loft")
    worker.wait(seconds=5)
    [message] = discord.messages()
    assert "The loft" in message.content


def test_a_change_made_during_an_edit_gets_another(discord, worker, night, owner, monkeypatch):
    def overtaken(*args, post=Bot.post):
        change_night(owner, night, place="The loft")
        return post(*args)

    monkeypatch.setattr(Bot, "post", overtaken)
    worker.wait()
    worker.wait()
    assert "The loft" in discord.messages()[0].content


def test_a_429_is_waited_out(discord, worker, night):
    discord.rate_limit(40)
    worker.wait()
    worker.restart()
    worker.wait(seconds=39)
    assert len(discord.calls) == 1
    discord.limited_until.clear()  # The stand-in's clock is the real one.
    worker.wait(seconds=30)
    assert len(discord.messages()) == 1


def test_connecting_posts_the_night_that_is_planned(discord, worker, owner):
    plan_night(owner, timezone.now() + timedelta(days=3))
    connect(owner.league)
    worker.wait()
    assert len(discord.messages()) == 1


def test_a_new_app_posts_the_night_again(discord, worker, night):
    worker.wait()
    discord.messages()[0].is_another_apps = True
    worker.wait(minutes=10)
    assert [message.is_another_apps for message in discord.messages()] == [True, False]


@pytest.mark.parametrize("trouble", ["", "shut out", "no app"])
def test_the_webhook_repeats_nothing_of_a_nights_message(discord, worker, host, owner, settings, trouble):
    set_webhook(owner.league, ADDRESS)
    discord.closed_channels = {CHANNEL} if trouble == "shut out" else set()
    if trouble == "no app":
        settings.DISCORD_APP_ID = ""
    players = summoners(owner.league, 2)
    plan_night(owner, timezone.now() + timedelta(days=3))
    night = nights.start_night(owner, players)
    play(owner, night)
    games.next_game(owner, night)
    record_game(owner, [players[:1], players[1:]], 0)
    worker.wait()
    said = sorted(post.kind for post in Post.objects.all() if messages_of(post))
    everything = ["list", "recap", "reminder", "result", "result", "teams", "teams"]
    assert said == (everything if trouble else ["reminder", "result"])
