from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, Event
from time import sleep
from weakref import ref

import pytest

from rosters.common.caching import per_league
from rosters.common.waiting import StillWorking
from rosters.models import League
from rosters.players.services.players import add_player


def test_a_value_is_kept_until_the_league_changes(league, django_assert_num_queries):
    count = per_league(lambda league: league.players.count())
    assert count(league) == 0
    with django_assert_num_queries(0):
        assert count(league) == 0

    add_player(League.objects.get(pk=league.pk), "Ann")
    assert count(League.objects.get(pk=league.pk)) == 1


def test_further_arguments_each_have_their_own_value(league, django_assert_num_queries):
    has = per_league(lambda league, name: league.players.filter(name=name).exists())
    add_player(league, "Ann")
    assert (has(league, "Ann"), has(league, "Bo")) == (True, False)
    with django_assert_num_queries(0):
        assert (has(league, "Ann"), has(league, "Bo")) == (True, False)

    add_player(league, "Bo")
    assert has(league, "Bo")


def test_outdated_values_are_let_go_even_if_nobody_asks_for_them_again():
    class Value:
        pass

    value, other = per_league(lambda league, key: Value()), League(pk=2)
    outdated, elsewhere = ref(value(League(pk=1, version="old"), "a")), ref(value(other, "a"))
    value(League(pk=1, version="new"), "b")
    assert (outdated(), elsewhere()) == (None, value(other, "a"))


def test_callers_at_one_time_share_one_computation():
    league, calls, together = League(pk=1), [], Barrier(4)

    @per_league
    def value(league):
        calls.append(league)
        sleep(0.05)
        return object()

    def ask(_):
        together.wait()
        with suppress(StillWorking):  # The last to come waits so briefly that a slow machine may turn it away.
            return value(league)

    with ThreadPoolExecutor(4) as pool:
        answers = list(filter(None, pool.map(ask, range(4))))
    assert len(answers) >= 3
    assert len(set(answers)) == len(calls) == 1


def test_slow_work_turns_its_own_leagues_callers_away_and_no_others():
    slow, other, begun, may_end = League(pk=1), League(pk=2), Event(), Event()

    @per_league
    def value(league):
        if league is slow:
            begun.set()
            may_end.wait(30)
        return league.pk

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(value, slow)
        begun.wait()
        assert value(other) == 2
        for same_league in (slow, League(pk=1, version="newer")):
            with pytest.raises(StillWorking):
                value(same_league)
        may_end.set()
        assert first.result() == value(slow) == 1


def test_a_failure_is_not_kept():
    divisors = [1, 0]
    value, league = per_league(lambda league: 1 / divisors.pop()), League(pk=1)
    with pytest.raises(ZeroDivisionError):
        value(league)
    assert value(league) == 1


def test_what_is_derived_from_a_stand_in_is_not_kept():
    version = per_league(lambda league: league.version)
    echo = per_league(version.stand_in)
    old, new = League(pk=1, version="old"), League(pk=1, version="new")
    version(old)
    assert echo(new) == "old"
    version(new)
    assert echo(new) == "new"
