import re

import pytest
from django.db import connection

from riot_sync.models import Profile, Sync
from riot_sync.signals import sync_finished
from rosters.leagues.services.leagues import update_league
from rosters.models import Player
from squads.discord import markup
from squads.discord.services import choose_posts
from squads.draws.options import Options
from squads.draws.services import saved
from squads.lineups.oracle.reading import verdict_text
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import Post
from squads.nights.services import games, nights
from squads.profiles.services.erasing import erase_player
from squads.results.services import recording
from tests.squads.nights.helpers import play, rated, summoners
from tests.squads.results.scenes import publish_teams


def named(league, names):
    return Player.objects.bulk_create(Player(league=league, name=name) for name in names)


def test_a_lineup_is_posted_with_roles_verdict_and_link(webhook, owner, channel, clock, settings):
    settings.PUBLIC_URL = "https://teams.example.org"
    revision, _ = make_lineup(owner, summoners(owner.league, 11), Wishes())
    clock.wait(seconds=5)

    heading, blue, red, bench, verdict, link = channel.messages[0].splitlines()
    assert heading == "**Teams** · Rift Night"
    assert blue.startswith(f"**Blue**: {revision.teams[0][0].player} (Top), ")
    assert red.endswith(f"{revision.teams[1][4].player} (Support)")
    assert bench == f"**Sitting out**: {revision.bench[0].player}"
    assert verdict.replace("\\", "") == verdict_text(revision)
    assert link == f"<https://teams.example.org{revision.sheet.get_public_path()}>"


def test_a_rated_league_posts_names_alone_in_an_order_that_tells_nothing(organiser, channel, clock):
    update_league(organiser.league, ratings_visible=True)
    ann, bo, cy, di = rated(organiser, [11, 47, 83, 29])
    revision = publish_teams(organiser, [[cy, ann], [di, bo]], kind="draw")
    recording.record_on_sheet(organiser, revision, 1, scores=(2, 3))
    clock.wait(seconds=5)

    teams = "**Team 1**: Ann, Cy\n**Team 2**: Bo, Di"
    assert channel.messages == [f"**Teams** · Five-a-side\n{teams}", f"**Team 2 won 3–2** · Five-a-side\n{teams}"]


def test_a_burst_of_rerolls_is_one_post_of_the_last_teams(organiser, channel, clock):
    sheet = saved.make_draw(organiser, rated(organiser, range(1, 11)), Options(teams=2)).revision.sheet
    clock.wait(seconds=5)
    for _ in range(6):
        last = saved.reroll(organiser, sheet).revision
        clock.wait(seconds=20)
    clock.wait(seconds=10)

    _, update = channel.messages
    assert update.startswith("**Changed teams**")
    assert ", ".join(sorted(seat.player.name for seat in last.teams[0])) in update


def test_a_result_does_not_overtake_its_teams(webhook, owner, channel, clock):
    ann, bo = named(owner.league, ["Ann", "Bo"])
    first = publish_teams(owner, [[ann], [bo]])
    recording.record_on_sheet(owner, publish_teams(owner, [[bo], [ann]], sheet=first.sheet), 0)
    clock.wait(seconds=5)
    assert [message.split(" · ")[0] for message in channel.messages] == ["**Teams**", "**Blue won**"]


def test_slips_are_silent_and_later_changes_are_told(webhook, owner, channel, clock):
    teams = [[player] for player in named(owner.league, ["Ann", "Bo"])]
    recording.void(owner, recording.record_game(owner, teams, 0))
    result = recording.correct(owner, recording.record_game(owner, teams, 0), winner=1)
    clock.wait(seconds=30)
    recording.correct(owner, result, winner=0)
    clock.wait(seconds=30)
    recording.void(owner, result)
    clock.wait(seconds=30)

    titles = [message.split(" · ")[0] for message in channel.messages]
    assert titles == ["**Red won**", "**Corrected: Blue won**", "**No longer counts: Blue won**"]


def test_a_player_erased_meanwhile_is_not_named(webhook, owner, channel, clock):
    ann, bo = named(owner.league, ["Ann", "Bo"])
    publish_teams(owner, [[ann], [bo]])
    erase_player(ann)
    clock.wait(seconds=5)
    assert "**Blue**: Former player\n" in channel.messages[0]


@pytest.mark.parametrize("filler", ["x", "*", "@", "🙂"])
def test_sixty_long_names_fit_and_ping_nobody(organiser, channel, clock, filler):
    players = named(organiser.league, [f"@everyone {number:02} ".ljust(80, filler) for number in range(60)])
    publish_teams(organiser, [players[:30], players[30:]], kind="draw")
    clock.wait(seconds=5)

    assert all(len(message.encode("utf-16-le")) <= 2 * 2000 for message in channel.messages)
    assert all(body["allowed_mentions"] == {"parse": []} for _, body in channel.calls)
    said = "\n".join(channel.messages)
    assert "@everyone" not in said
    assert all(said.count(markup.plain(player.name)) == 1 for player in players)


def test_five_thousand_names_become_a_link(organiser, channel, clock, settings):
    settings.PUBLIC_URL = "https://teams.example.org"
    players = named(organiser.league, [f"Runner {number}" for number in range(5000)])
    revision = publish_teams(organiser, [players[start::1000] for start in range(1000)], kind="draw")
    clock.wait(seconds=5)

    (message,) = channel.messages
    assert "too many names" in message
    assert revision.sheet.get_public_path() in message


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Mary-Ann O'Neil Jr. #7", "Mary-Ann O'Neil Jr. #7"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[win](https://example.org)", r"\[win\](https\://example\.org)"),
        ("<#1> :smile:", r"\<#1\> \:smile:"),
        ("# big\n> quote", r"\# big \> quote"),
        ("- item", r"\- item"),
        ("1. FC", r"1\. FC"),
    ],
)
def test_names_stay_text(name, shown):
    assert markup.plain(name) == shown


@pytest.mark.parametrize("is_finished", [True, False])
def test_the_recap_comes_once_on_the_morning_after(organiser, channel, clock, is_finished):
    choose_posts(organiser.league, posts_teams=False, posts_results=False)
    night = nights.start_night(organiser, rated(organiser, [90, 10]))
    revision = play(organiser, night)
    if is_finished:
        nights.finish(organiser, night)
    clock.wait(hours=12, minutes=59)
    assert not channel.messages

    clock.wait(minutes=1)
    (winner,), (loser,) = revision.teams
    assert channel.messages[0].splitlines()[1:] == [
        f"**1 game**: {revision.team_names[0]} won",
        f"**Won 1, lost 0**: {winner.player}",
        f"**Won 0, lost 1**: {loser.player}",
    ]
    recording.correct(organiser, organiser.league.results.get(), winner=1)
    clock.wait(days=1)
    assert len(channel.messages) == 1


def test_a_league_of_legends_recap_says_who_rose_but_not_by_how_much(webhook, owner, channel, clock):
    play(owner, nights.start_night(owner, summoners(owner.league, 10)))
    clock.wait(hours=13)
    assert re.search(r"\*\*On the rise\*\*: \D+$", channel.messages[-1])


def test_empty_and_cancelled_nights_have_no_recap(organiser, channel, clock):
    choose_posts(organiser.league, posts_teams=False, posts_results=False)
    players = rated(organiser, [1, 2])
    nights.finish(organiser, nights.start_night(organiser, players))
    play(organiser, cancelled := nights.start_night(organiser, players))
    nights.cancel(organiser, cancelled)
    clock.wait(hours=13)
    assert not channel.calls
    assert not Post.objects.exists()


@pytest.mark.parametrize(
    ("is_nightly", "games", "said"),
    [(True, 7, ["**Fresh stats** · Rift Night\n**New games for**: Ann"]), (True, 0, []), (False, 7, [])],
)
def test_the_nightly_sync_is_told_without_numbers(webhook, league, channel, clock, is_nightly, games, said):
    ann, bo = named(league, ["Ann", "Bo"])
    Profile.objects.bulk_create([Profile(player=ann, changes_json={"games": games}), Profile(player=bo)])
    clock.wait(hours=8)
    sync_finished.send(Sync, sync=league.syncs.create(state=Sync.State.DONE, is_nightly=is_nightly))
    clock.wait(hours=5)
    assert channel.messages == said


@pytest.mark.parametrize("call_off", [lambda *night: games.skip(*night, 2), nights.cancel, nights.finish])
def test_a_game_that_is_called_off_is_not_posted_but_one_that_was_played_is(organiser, channel, clock, call_off):
    night = nights.start_night(organiser, rated(organiser, [90, 10]))
    play(organiser, night)
    games.next_game(organiser, night)
    call_off(organiser, night)
    clock.wait(seconds=5)
    assert [message.startswith("**Teams**") for message in channel.messages] == [True, False]


def test_switching_a_kind_off_takes_back_what_waits(webhook, owner, channel, clock):
    publish_teams(owner, [[player] for player in named(owner.league, ["Ann", "Bo"])])
    choose_posts(owner.league, posts_teams=False)
    clock.wait(seconds=5)
    assert not channel.calls


def test_a_fault_in_queueing_leaves_the_action_standing(webhook, owner, caplog):
    def lose_the_outbox(execute, sql, *args):
        return execute(sql.replace(Post._meta.db_table, "no_such_table"), *args)

    with connection.execute_wrapper(lose_the_outbox):
        recording.record_game(owner, [[player] for player in named(owner.league, ["Ann", "Bo"])], 0)
    assert owner.league.results.count() == 1
    assert "Could not queue" in caplog.text
