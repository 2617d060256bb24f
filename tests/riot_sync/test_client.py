"""What the replay server cannot show, against a mock."""

import re
from random import Random

import pytest
import responses

from riot_sync import champions
from riot_sync.jobs.checks import list_news
from riot_sync.models import Account, Feed, Match
from riot_sync.riot.budget import Budget
from riot_sync.riot.client import Client
from riot_sync.riot.errors import KeyRefusedError, NotFoundError, UnavailableError, WaitError
from riot_sync.riot_ids import RiotId
from tests.repeatable import NOON
from tests.riot_sync.conftest import ODD, assert_profiles, intercepting, profile_of, synced, track

ANY = re.compile(".*")


@pytest.fixture
def mock():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock


@pytest.fixture
def gate(time_machine):
    time_machine.move_to(NOON, tick=False)
    return Client("key", Budget())


def test_a_riot_id_is_encoded_once(mock, gate):
    mock.get(ANY, json={"puuid": "p"})
    assert gate.look_up(RiotId("Dà  50%", "a b")).riot_id is None
    assert mock.calls[0].request.url.endswith("/by-riot-id/D%C3%A0%20%2050%25/a%20b")


def test_a_method_limit_holds_back_that_method_on_that_route(mock, gate):
    mock.get(ANY, json=[], headers={"X-Method-Rate-Limit": "50:10", "X-Method-Rate-Limit-Count": "49:10"})
    gate.league_entries("euw1", "p")
    with pytest.raises(WaitError) as wait:
        gate.league_entries("euw1", "p")
    assert wait.value.seconds == 10
    assert gate.league_entries("na1", "p") == gate.match_codes("euw1", "p", 0) == []


def test_retry_after_is_obeyed(mock, gate):
    mock.get(ANY, status=429, headers={"Retry-After": "7", "X-Rate-Limit-Type": "application"})
    for code in ("EUW1_1", "EUW1_2"):
        with pytest.raises(WaitError) as wait:
            gate.match("euw1", code)
        assert wait.value.seconds == 7
    assert len(mock.calls) == 1


@pytest.mark.parametrize(("key_test", "error"), [(404, NotFoundError), (403, KeyRefusedError)])
def test_a_blocked_match_is_told_from_a_dead_key(mock, gate, key_test, error):
    mock.get(re.compile(".*/matches/"), status=403)
    mock.get(re.compile(".*/accounts/"), status=key_test)
    with pytest.raises(error):
        gate.match("euw1", "EUW1_1")


def test_a_redirect_is_not_followed(mock, gate):
    mock.get(ANY, status=302, headers={"Location": "http://127.0.0.1:1/elsewhere"})
    with pytest.raises(UnavailableError):
        gate.identity("p")
    assert len(mock.calls) == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_budget_never_overruns_a_server_with_uneven_delays(seed):
    dice, budget, now, limits = Random(seed), Budget(), 1000.0, {1: 20, 120: 100}
    server = {seconds: [0, 0] for seconds in limits}
    for _ in range(1000):
        now += budget.seconds_for("sea", 1, now) + dice.choice([0.001] * 30 + [0.9, 40])
        budget.spend("sea", now)
        now += dice.uniform(0, 0.03)
        for seconds, window in server.items():
            window[:] = (window[0], window[1] + 1) if now < window[0] else (now + seconds, 1)
            assert window[1] <= limits[seconds]
        now += dice.uniform(0, 0.03)
        if dice.random() > 0.05:  # some replies are lost
            budget.observe("sea", "20:1,100:120", f"{server[1][1]}:1,{server[120][1]}:120", now)


def test_news_runs_over_pages_and_an_empty_list_changes_nothing(db, mock, gate):
    codes = [f"EUW1_{number}" for number in Random(0).sample(range(1000), 230)]
    account = Account.objects.create(puuid="p", platform="euw1", latest_codes=codes[130:])
    for page in ([], codes[:100], codes[100:200]):
        mock.get(ANY, json=page)

    list_news(gate, account)
    list_news(gate, account)

    assert account.feeds.get(queue=Feed.NEWS).pending == codes[:130]


def test_a_match_or_rank_that_keeps_failing_waits_for_the_next_sync(league, riot, expected):
    [odd] = track(league, ODD)
    gate = Client(riot.KEY, Budget())
    code = gate.match_codes("sg2", gate.look_up(RiotId(*ODD.split("#"))).puuid, 0, 420)[6]
    with intercepting(riot) as mock:
        mock.get(re.compile(f".*/{code}$"), body="<html>")
        mock.get(re.compile(".*/entries/"), status=500)
        sync = synced(league)
    assert (sync.state, sync.matches_postponed) == ("done", 1)
    assert not Match.objects.filter(code=code).exists()
    assert profile_of(odd).stats.games > 40
    assert "rank" in Account.objects.get().problem

    synced(league)

    assert Match.objects.filter(code=code).exists()
    assert not Account.objects.get().problem
    assert_profiles(league, expected)


def test_champions_are_named_by_data_dragon_once_a_day(db, mock):
    assert champions.champion_list().name(62, "MonkeyKing") == "Monkey King"
    assert champions.champion_list().icon_url(62) == ""
    mock.get(re.compile(".*/api/versions.json"), json=["16.1.1", "15.24.1"])
    wukong = {"id": "MonkeyKing", "key": "62", "name": "Wukong"}
    mock.get(re.compile(".*/cdn/16.1.1/data/en_US/champion.json"), json={"data": {"MonkeyKing": wukong}})

    champions.refresh_champions()
    champions.refresh_champions()

    assert len(mock.calls) == 2
    assert champions.champion_list().name(62, "MonkeyKing") == "Wukong"
    assert champions.champion_list().icon_url(62).endswith("/cdn/16.1.1/img/champion/MonkeyKing.png")
