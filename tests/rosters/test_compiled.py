from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from rosters.compiled import compiled
from rosters.models import Player

SHAPES = {
    "models": lambda rows: rows,
    "related": lambda rows: rows.select_related("league").defer("tags"),
    "tuples": lambda rows: rows.values_list("name", "tags", "created_at"),
    "last": lambda rows: rows.reverse().values_list("pk", flat=True)[:1],
}


def contents(rows):
    return [{**vars(row), "_state": row._state.fields_cache} if isinstance(row, Player) else row for row in rows]


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_it_finds_what_the_plain_query_finds(league, club, shape):
    def build(league_id, unwanted, since):
        return shape(Player.objects.filter(league=league_id, created_at__gt=since).exclude(name=unwanted))

    for name in ("Zoë", "100%s", "O'Neil"):
        league.players.create(name=name, tags=["keeper"])
        club.players.create(name=name)
    run, hour = compiled(build), timedelta(hours=1)
    cases = [
        (each.pk, unwanted, timezone.now() + shift)
        for each in (league, club)
        for unwanted in ("100%s", "O'Neil", "")
        for shift in (-hour, hour)
    ]

    assert [contents(run(*case)) for case in cases] == [contents(build(*case)) for case in cases]
    assert any(run(*case) for case in cases)


def test_it_builds_once_and_asks_every_time(league):
    built = []

    @compiled
    def names(league_id):
        built.append(league_id)
        return Player.objects.filter(league=league_id).values_list("name", flat=True)

    assert names(league.pk) == []
    league.players.create(name="Ana")
    assert (names(league.pk), len(built)) == (["Ana"], 1)


def test_threads_keep_their_own_arguments_and_connections(transactional_db, league):
    players = {league.players.create(name=f"Player {number}").pk: f"Player {number}" for number in range(4)}
    name_of = compiled(lambda pk: Player.objects.filter(pk=pk).values_list("name", flat=True))

    def ask(pk):
        names = {name for _ in range(200) for name in name_of(pk)}
        connection.close()
        return names

    with ThreadPoolExecutor(len(players)) as pool:
        assert list(pool.map(ask, players)) == [{name} for name in players.values()]
