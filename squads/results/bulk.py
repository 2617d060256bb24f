"""Storing many past games at once. They are history, not news: nothing is announced."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model
from django.utils import timezone

from rosters.models import Membership
from squads.models import Appearance, Result, ResultChange

BATCH_SIZE = 2000


def store_games(member: Membership, games: Sequence[tuple[Result, Sequence[Sequence[int]]]]) -> None:
    """Each is an unsaved result with its teams of player ids, and has been checked."""
    results = Result.objects.bulk_create((result for result, _ in games), BATCH_SIZE)
    seats = [(result.pk, pk, side) for result, teams in games for side, team in enumerate(teams) for pk in team]
    insert(Appearance, ["result_id", "player_id", "side"], seats)
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    log = [
        (one.pk, str(one), ResultChange.Action.IMPORTED.value, member.league_id, member.user_id, now) for one in results
    ]
    insert(ResultChange, ["result_id", "detail", "action", "league_id", "user_id", "created_at"], log)
    member.league.touch()


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """There can be 200,000 rows, and `bulk_create` would hold the lock several times as long."""
    table, *names = map(connection.ops.quote_name, [model._meta.db_table, *columns])
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})", rows)
