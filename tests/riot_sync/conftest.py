import json
import re
from contextlib import contextmanager
from itertools import count

import pytest
import responses
from django.utils import timezone

from riot_sync.accounts import link_account
from riot_sync.jobs.slices import run_slice
from riot_sync.models import Match, Profile, Sync
from riot_sync.syncs import start_sync
from rosters.players.services.players import add_player
from tests.processes import SharedReplay
from tests.shared_data import shared_file

ASTER, BIRCH, ODD, ARAM = "Aster#SG2", "Birch Tree#0001", "Odd Replies#TEST", "Only Aram#SG2"
NETTLE = "Nettle#SG2"


@pytest.fixture
def expected():
    return json.loads(shared_file("data/riot/expected-profiles.json").read_text("utf-8"))


@pytest.fixture(scope="package")
def shared_replay():
    with SharedReplay() as server:
        yield server


@pytest.fixture
def riot(shared_replay, settings, real_time):
    """Hiding matches changes their dates for later tests too, but not their order."""
    shared_replay.reset()
    settings.RIOT_API_URL, settings.RIOT_API_KEY = shared_replay.url, shared_replay.KEY
    return shared_replay


def track(league, *riot_ids):
    players = [add_player(league, riot_id) for riot_id in riot_ids]
    for player in players:
        link_account(player, player.name)
    return players


def skip_ahead(**length):
    """One slice, without waiting for a retry to come due."""
    Sync.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())
    return run_slice(**length)


def take_one_turn():
    skip_ahead(seconds=0)


@contextmanager
def intercepting(riot):
    """A mock in front of the replay server, which answers whatever the mock does not."""
    with responses.RequestsMock(passthru_prefixes=(riot.url.format(route=""), "http://127.0.0.1:1/")) as mock:
        yield mock


def during_call(mock, path, number, action):
    """Do something while the sync waits for its `number`th reply from a matching address."""
    calls = count(1)

    def act(reply):
        if next(calls) == number:
            action()
        return reply

    mock.add(responses.PassthroughResponse("GET", re.compile(f".*{re.escape(path)}")))
    mock.response_callback = act


def finish_syncs():
    for _ in range(2000):
        if not Sync.objects.open().exists():
            return
        assert skip_ahead()
    pytest.fail("The sync never ends")


def synced(league):
    sync = start_sync(league)
    finish_syncs()
    sync.refresh_from_db()
    return sync


def profile_of(player):
    return Profile.objects.get(player=player)


def assert_profiles(league, expected):
    """Players are named after their Riot IDs."""
    for player in league.players.all():
        profile, wanted = profile_of(player), expected[player.name]
        assert not profile.is_provisional
        assert profile.stats.most_played_role == wanted["main_role"]
        assert profile.stats.form == pytest.approx(wanted["form"])
        assert profile.stats.roles.keys() == wanted["roles"].keys()
        for role, numbers in wanted["roles"].items():
            for stat in numbers.keys() - {"classic_score"}:
                assert getattr(profile.stats.roles[role], stat) == pytest.approx(numbers[stat]), (player, role, stat)


def calls(replay, kind=""):
    return sum(count for name, count in replay.stats().items() if name.startswith(kind))


def downloads_were_once(replay):
    return calls(replay, "match 200") == Match.objects.filter(played_at__isnull=False).count()
