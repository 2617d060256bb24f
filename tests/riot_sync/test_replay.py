"""Whole syncs against recorded matches."""

import re
import time
from datetime import timedelta

from django.utils import timezone
from msgspec.structs import astuple

from riot_sync import keys
from riot_sync.accounts import link_account
from riot_sync.history import counted_games
from riot_sync.jobs.slices import run_slice
from riot_sync.jobs.worker import seconds_until_due
from riot_sync.models import Account, Lease, Match, Participation, Sync
from riot_sync.signals import sync_finished
from riot_sync.syncs import last_sync, save_key, start_sync
from rosters.leagues.services.leagues import update_league
from rosters.models.leagues import Queue
from rosters.players.services.players import add_player
from tests.processes import Replay
from tests.riot_sync.conftest import (
    ARAM,
    ASTER,
    BIRCH,
    NETTLE,
    ODD,
    assert_profiles,
    calls,
    downloads_were_once,
    during_call,
    finish_syncs,
    intercepting,
    profile_of,
    skip_ahead,
    synced,
    take_one_turn,
    track,
)


def run_until_read(sync, games):
    while sync.matches_read < games:
        assert sync.is_open
        take_one_turn()
        sync.refresh_from_db()


def test_a_first_sync_reads_what_it_needs_and_a_quiet_night_is_cheap(league, riot, expected):
    players = track(league, ASTER, NETTLE, ARAM)

    assert synced(league).state == "done"

    assert_profiles(league, expected)
    assert downloads_were_once(riot)
    assert not Match.objects.filter(queue=450).exists()
    assert not any(profile_of(player).changes for player in players)
    assert (profile_of(players[0]).solo_rank, profile_of(players[0]).solo_label) == (2640, "Diamond II 40 LP")
    pairs = {(player.pk, *astuple(each)) for player in players for each in profile_of(player).details.partnerships}
    assert pairs
    assert pairs == {(b, a, b_role, a_role, games, wins) for a, b, a_role, b_role, games, wins in pairs}

    before = calls(riot)
    assert synced(league).matches_read == 0
    assert calls(riot) - before == 2 * len(players)
    assert_profiles(league, expected)


def test_every_other_call_may_fail(league, riot, expected):
    track(league, ODD, ARAM)
    riot.set(fault_every=2)

    assert synced(league).state == "done"
    assert_profiles(league, expected)


def test_matches_played_later_are_news(league, riot, expected):
    players = track(league, NETTLE, ODD, ARAM)
    riot.set(hidden=400)
    synced(league)
    before = [profile_of(player).stats for player in players]
    riot.set(hidden=0)

    synced(league)

    assert_profiles(league, expected)
    assert downloads_were_once(riot)
    news = [profile_of(player).changes for player in players]
    after = [profile_of(player).stats for player in players]
    assert any(news)
    assert [(each.games, each.wins) for each in news] == [
        (new.games - old.games, new.wins - old.wins) for old, new in zip(before, after, strict=True)
    ]


def test_two_leagues_at_once_share_downloads(league, outsider, riot, expected):
    track(league, NETTLE, ODD)
    track(outsider.league, ODD)
    start_sync(league)
    run_until_read(start_sync(outsider.league), 10)

    finish_syncs()

    assert_profiles(league, expected)
    assert_profiles(outsider.league, expected)
    assert downloads_were_once(riot)
    assert calls(riot, "match 40") == 2
    [late] = track(outsider.league, NETTLE)
    assert profile_of(late).stats.games == 60


def test_everyones_newest_games_come_first_in_provisional_profiles(league, riot, time_machine):
    players = track(league, ASTER, BIRCH)
    sync = start_sync(league)

    run_until_read(sync, 12)
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    take_one_turn()

    early = [profile_of(player) for player in players]
    assert all(profile.is_provisional and profile.stats.games >= 4 for profile in early)
    assert sync.matches_left > 100
    assert sync.seconds_left is not None
    finish_syncs()
    for player, profile in zip(players, early, strict=True):
        assert profile_of(player).stats.last_played == profile.stats.last_played
        assert counted_games(player, profile.queues, up_to=profile.archive_mark).count() == profile.stats.games


def test_a_deeper_history_is_fetched_and_another_queue_is_there_already(league, riot, expected):
    league.history_depth = 20
    league.save()
    aster, odd = track(league, ASTER, ODD)
    synced(league)
    newest = list(counted_games(aster, league.queues)[:20])
    assert 20 <= profile_of(aster).stats.games <= 24
    before = calls(riot)
    synced(league)
    assert calls(riot) - before == 4

    update_league(league, history_depth=200)
    finish_syncs()
    assert_profiles(league, expected)
    assert list(counted_games(aster, league.queues)[:20]) == newest

    downloads = calls(riot, "match")
    update_league(league, queues=[*league.queues, Queue.SWIFTPLAY])
    assert profile_of(odd).stats.games == 47 + 2
    finish_syncs()
    assert not profile_of(odd).changes
    assert calls(riot, "match") == downloads
    assert downloads_were_once(riot)


def test_an_abandoned_lease_runs_out(league, riot, expected):
    track(league, ODD)
    sync = start_sync(league)
    run_until_read(sync, 5)
    plan = sync.plan_json
    run_until_read(sync, 15)
    # Killed in mid-slice: the lease is still held, and the plan is behind the archive.
    Sync.objects.update(plan_json=plan)
    Lease.objects.update(holder="killed", expires_at=timezone.now() + timedelta(seconds=30))
    assert not run_slice()

    Lease.objects.update(expires_at=timezone.now())
    finish_syncs()

    assert_profiles(league, expected)
    assert downloads_were_once(riot)


def test_an_expired_key_keeps_profiles_and_a_new_one_resumes(league, riot, expected):
    [odd] = track(league, ODD)
    sync = start_sync(league)
    run_until_read(sync, 10)
    riot.set(key="renewed")
    finish_syncs()
    assert last_sync(league).failure == "bad_key"
    assert keys.key_status().state == "refused"
    assert profile_of(odd).stats.games > 0

    save_key("renewed")
    finish_syncs()

    assert keys.key_status().is_working
    assert_profiles(league, expected)
    assert downloads_were_once(riot)


def test_a_key_replaced_in_mid_slice_does_not_fail_the_sync(league, riot):
    track(league, ARAM)
    riot.set(key="renewed")
    with intercepting(riot) as mock:
        during_call(mock, "/by-riot-id/", 1, lambda: save_key("renewed"))
        assert synced(league).state == "done"
    assert keys.key_status().is_working


def test_a_player_added_in_mid_sync_is_complete_when_that_sync_is_done(league, riot, expected):
    track(league, ARAM)
    sync = start_sync(league)
    take_one_turn()
    track(league, ODD)

    assert synced(league) == sync
    assert_profiles(league, expected)


def test_a_new_application_keeps_history_and_a_later_friend_gets_theirs(league, outsider, riot, expected):
    friend, duo = "Hazel#SG2", "Cedar#SG2"
    track(league, duo)
    synced(league)
    riot.set(app=2)
    assert synced(league).state == "done"
    assert downloads_were_once(riot)
    archived = set(Match.objects.values_list("pk", flat=True))

    [late] = track(league, friend)
    synced(league)

    assert_profiles(league, expected)
    shared = counted_games(late, league.queues).filter(match__in=archived).count()
    assert shared > 0
    assert calls(riot, "match 200") - Match.objects.count() == shared


def test_the_application_may_change_in_mid_import(league, riot, expected):
    track(league, ODD)
    run_until_read(start_sync(league), 10)
    riot.set(app=2)

    finish_syncs()

    assert_profiles(league, expected)
    assert downloads_were_once(riot)


def test_a_rename_is_noticed_and_two_spellings_merge(league, outsider, riot, expected):
    [odd] = track(league, ODD)
    synced(league)
    Account.objects.update(game_name="Old Name", lookup_key="old name#test")
    link_account(odd, ODD.lower())
    rival = add_player(league, "Rival")
    track(outsider.league, ODD)
    assert Account.objects.count() == 2

    synced(league)

    assert [account.riot_id for account in Account.objects.all()] == [ODD]
    assert odd.account_links.count() == 1
    assert_profiles(outsider.league, expected)

    Account.objects.update(lookup_key="old name#test")
    link_account(rival, ODD)
    assert synced(league).state == "done"
    assert "another player already has" in rival.account_links.get().account.problem
    assert (profile_of(odd).stats.games, profile_of(rival).stats.games) == (47, 0)


def test_a_rename_during_a_change_of_application_doubles_nothing(league, riot, expected):
    [odd] = track(league, ODD)
    synced(league)
    Account.objects.update(game_name="Old Name", lookup_key="old name#test")
    riot.set(app=2)
    synced(league)
    assert "does not know" in Account.objects.get().problem
    assert_profiles(league, expected)

    link_account(odd, ODD)
    synced(league)

    assert Account.objects.get().riot_id == ODD
    assert_profiles(league, expected)


def test_a_move_to_another_server_is_followed(league, riot, expected):
    track(league, ODD)
    synced(league)
    Account.objects.update(platform="euw1")

    synced(league)
    synced(league)

    assert (Account.objects.get().platform, Account.objects.get().solo_label) == ("sg2", "Gold II 0 LP")
    assert_profiles(league, expected)


def test_an_unknown_id_stops_nobody_else(league, riot):
    nobody, elm = track(league, "Nobody Here#000", "only aram#sg2")
    heard = []

    def listen(sync, **kwargs):
        heard.append(sync.state)

    sync_finished.connect(listen)
    synced(league)

    assert heard == ["done"]
    assert "does not know" in nobody.account_links.get().account.problem
    assert not profile_of(nobody).is_provisional
    assert elm.account_links.get().account.riot_id == ARAM


def test_an_outage_fails_plainly_and_loses_nothing(league, riot, expected):
    track(league, ODD)
    synced(league)
    games = Participation.objects.count()

    riot.set(fault_every=1)
    assert synced(league).failure == "outage"

    assert Participation.objects.count() == games
    assert_profiles(league, expected)


def test_an_account_with_no_server_is_no_outage(league, riot):
    [player] = track(league, ARAM)
    with intercepting(riot) as mock:
        mock.get(re.compile(".*/region/by-game/"), status=500)
        assert synced(league).state == "done"
    assert "which server" in Account.objects.get().problem
    assert not profile_of(player).is_provisional

    synced(league)
    assert (Account.objects.get().platform, Account.objects.get().problem) == ("sg2", "")


def test_an_idle_account_keeps_its_server_when_riot_cannot_confirm_it(league, riot):
    track(league, ARAM)
    synced(league)
    Account.objects.update(solo_rank=None, flex_rank=None)
    with intercepting(riot) as mock:
        mock.get(re.compile(".*/region/by-game/"), status=500)
        assert synced(league).state == "done"
    assert (Account.objects.get().platform, Account.objects.get().problem) == ("sg2", "")


def test_a_game_that_friends_shared_is_read_once(league, riot):
    league.history_depth = 20
    league.save()
    track(league, "Hazel#SG2", "Cedar#SG2")

    assert synced(league).matches_read == Match.objects.exclude(played_at=None).count() < Participation.objects.count()


def test_the_limits_are_kept(league, settings, real_time):
    track(league, ODD)
    with Replay(limits="20:1,45:120") as replay:
        settings.RIOT_API_URL, settings.RIOT_API_KEY = replay.url, replay.KEY
        sync = start_sync(league)
        while (wait := seconds_until_due()) < 2:
            time.sleep(wait / 2)  # early wake-ups do no harm
            run_slice()
        skip_ahead()

        assert not [name for name in replay.stats() if "429" in name]
        assert calls(replay, "ids") + calls(replay, "match") == 44
    sync.refresh_from_db()
    window = timedelta(seconds=120)
    assert sync.created_at + window < sync.expected_at <= timezone.now() + window
