import time
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from riot_sync import demo, keys
from riot_sync.accounts import unlink_account
from riot_sync.jobs import worker
from riot_sync.jobs.lease import LeaseLostError, take_lease
from riot_sync.models import Account, AccountLink, Feed, Lease, Match, Participation, RankChange, Sync
from riot_sync.syncs import last_nightly_time, start_sync
from riot_sync.tasks import tick
from squads.lifecycle.services import delete_league
from tests.repeatable import NOON
from tests.riot_sync.conftest import ARAM, ODD, during_call, finish_syncs, intercepting, synced, track


@pytest.fixture
def wake_ups(monkeypatch, transactional_db):
    """What is sent to the broker."""
    sent = []
    monkeypatch.setattr(worker.work, "apply_async", lambda args, countdown: sent.append((*args, countdown)))
    return sent


@pytest.mark.parametrize(
    ("hours_ago", "failure", "key_is_refused", "is_due"),
    [
        (7, "", False, False),
        (9, "", False, True),
        (200, "", False, True),
        (0.1, "outage", False, False),
        (0.3, "outage", False, True),
        (1, "bad_key", True, False),
        (1, "bad_key", False, True),
        (1, "fault", False, False),
    ],
)
def test_when_a_sync_is_due(league, settings, hours_ago, failure, key_is_refused, is_due):
    settings.RIOT_API_KEY = "key"
    track(league, ODD)
    then = NOON - timedelta(hours=hours_ago)
    AccountLink.objects.update(created_at=then)
    league.syncs.create(state="failed" if failure else "done", failure=failure, created_at=then, finished_at=then)
    keys.note_refused("key" if key_is_refused else "an older key")

    tick()
    tick()

    assert league.syncs.open().count() == is_due


def test_the_night_is_the_sites_own(settings):
    settings.TIME_ZONE = "America/Los_Angeles"
    assert last_nightly_time(NOON) == NOON - timedelta(hours=1)
    assert last_nightly_time(NOON - timedelta(hours=2)) == NOON - timedelta(hours=25)


def test_a_new_account_starts_a_sync_and_an_idle_tick_is_cheap(
    league, riot, time_machine, django_assert_max_num_queries
):
    time_machine.move_to(NOON)  # no nightly sync comes due
    track(league, ARAM)
    synced(league)
    with django_assert_max_num_queries(5):
        tick()
    assert not Sync.objects.open().exists()

    track(league, ODD)
    tick()

    assert Sync.objects.open().exists()


def test_wake_ups_do_not_multiply(league, wake_ups):
    assert start_sync(league) == start_sync(league)
    tick()
    Lease.objects.update(expires_at=timezone.now() + timedelta(seconds=30))
    sent, wake_ups[:] = wake_ups[:], []

    for ticket, _ in sent * 2:
        worker.work(ticket)

    [(ticket, countdown)] = wake_ups
    assert countdown > 0
    Lease.objects.update(expires_at=timezone.now())
    worker.work(ticket)
    assert (Sync.objects.get().state, len(wake_ups)) == ("done", 1)


def test_a_tight_budget_is_on_record_before_the_call_and_a_lost_lease_stops_calls(db):
    with take_lease() as lease:
        lease.budget.observe("sea", "100:120", "98:120", time.time())
        lease.budget.spend("sea", time.time())
        lease.before_call()
        Lease.objects.update(expires_at=timezone.now())

        with take_lease() as successor:
            assert successor.budget.seconds_for("sea", 1, time.time()) > 100
            with pytest.raises(LeaseLostError):
                lease.before_call()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("path", "number"), [("/entries/", 1), ("/ids?", 2), ("/matches/SG2_", 1), ("/matches/SG2_", 10)]
)
@pytest.mark.parametrize("what", ["league", "account"])
def test_what_is_deleted_in_mid_sync_leaves_nothing(owner, riot, caplog, what, path, number):
    [player] = track(owner.league, ODD)
    deletions = {
        "league": lambda: delete_league(owner, owner.league.name),
        "account": lambda: unlink_account(player, Account.objects.get()),
    }
    start_sync(owner.league)
    with intercepting(riot) as mock:
        during_call(mock, path, number, deletions[what])
        finish_syncs()

    assert [model for model in (Account, Feed, Match, Participation, RankChange) if model.objects.exists()] == []
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_the_command_outlives_its_league(owner, riot, capsys):
    track(owner.league, ODD)
    with intercepting(riot) as mock:
        during_call(mock, "/matches/SG2_", 2, lambda: delete_league(owner, owner.league.name))
        call_command("sync")
    assert "rift: the league was deleted" in capsys.readouterr().out


def test_a_demo_sync_plays_invented_games_without_a_key(league):
    demo.populate(league)
    before = Participation.objects.count()

    sync = synced(league)

    news = sum(player.profile.changes.games for player in league.players.all())
    assert sync.state == "done"
    assert Participation.objects.count() - before == sync.matches_read == news > 0


def test_the_command_reports_problems_and_fails_with_the_sync(league, riot, capsys):
    track(league, ODD, "Nobody Here#000")

    call_command("sync")

    out, err = capsys.readouterr()
    assert "rift: synced" in out
    assert "Nobody Here#000: Riot does not know" in err
    riot.set(key="renewed")
    with pytest.raises(CommandError, match="expired"):
        call_command("sync", "rift")
    with pytest.raises(CommandError, match="This site has: rift"):
        call_command("sync", "nope")
