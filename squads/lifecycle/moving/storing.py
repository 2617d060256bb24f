"""Storing a checked export. Its new ids are set aside first, so that only the inserts need the write lock."""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, connections, models, transaction

from riot_sync.accounts import MAX_LINKS_AT_A_TIME, link_accounts
from riot_sync.riot_ids import parse_riot_id
from rosters.leagues.services.leagues import create_league
from rosters.models import League, Player, User
from squads.lifecycle.moving import stored
from squads.lifecycle.moving.archive import refusal
from squads.lifecycle.moving.rows import Contents, Row, default_of
from squads.lifecycle.moving.tables import TABLES, Table
from squads.lineups.publishing import lobby_digest
from squads.models import Result, TeamSheet
from squads.results.bulk import insert

NewIds = Mapping[type[models.Model], Mapping[int, int]]


class Batch(NamedTuple):
    model: type[models.Model]
    columns: list[str]
    rows: list[tuple[Any, ...]]


def store(user: User, contents: Contents, name: str) -> League:
    with transaction.atomic():
        [league_id] = _reserve_ids(League, 1)
        ids = {
            model: dict(zip(rows, _reserve_ids(model, len(rows)), strict=True))
            for model, rows in contents.by_id.items()
        }
    _renumber_lineups(contents, ids)
    settings, *tables = TABLES
    details = {column: getattr(contents.rows[settings.name][0], column) for column in settings.columns}
    former_name = details.pop("name")
    batches = [_batch(table, contents.rows[table.name], ids, league_id) for table in tables]
    try:
        with transaction.atomic():
            league = create_league(user, name or former_name, id=league_id, **details)
            League.objects.filter(pk=league_id).update(created_at=details["created_at"])
            for batch in batches:
                insert(*batch)
            _link_accounts(league, contents, ids[Player])
    except IntegrityError as error:
        raise refusal("This export is damaged: it holds the same name or record twice.") from error
    return league


def _reserve_ids(model: type[models.Model], count: int) -> Iterable[int]:
    """Rising ids that the database will give to nobody else."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)", [table, count]
            )
            return sorted(pk for [pk] in cursor.fetchall())
        cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0] or 0
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + count])
        return range(last + 1, last + count + 1)


def _renumber_lineups(contents: Contents, ids: NewIds) -> None:
    seats = contents.grouped("seats", "revision")
    for revision in contents.rows["revisions"]:
        if contents.by_id[TeamSheet][revision.sheet].kind == TeamSheet.Kind.LINEUP:
            stored.renumber_lineup(revision, ids[TeamSheet], ids[Result])
            if revision.lobby:
                revision.lobby = lobby_digest(ids[Player][seat.player] for seat in seats[revision.id])


def _batch(table: Table, rows: list[Row], ids: NewIds, league_id: int) -> Batch:
    columns: dict[str, Iterable[Any]] = {"league_id": repeat(league_id)} if table.league_path == "league" else {}
    for name, field in table.columns.items():
        values = map(attrgetter(name), rows)
        columns[field.attname] = map(convert, values) if (convert := _converter(field, ids)) else values
    for field in table.left_behind.values():
        columns[field.attname] = (
            repeat(None) if field.null else [field.get_db_prep_save(default_of(field)(), connection) for _ in rows]
        )
    return Batch(table.model, list(columns), list(zip(*columns.values(), strict=False)))


def _converter(field: models.Field, ids: NewIds) -> Callable[[Any], Any] | None:
    """From a cell to what the database takes, where the two differ."""
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look this up again for every value
    match field:
        case models.AutoField():
            return ids[field.model].get
        case models.ForeignKey():
            return ids[field.related_model].get
        case models.JSONField():
            return lambda value: (value if isinstance(value, bytes) else stored.encode(value)).decode()
        case models.DateField() | models.TimeField():
            return lambda value: field.get_db_prep_save(value, database)
    return None


def _link_accounts(league: League, contents: Contents, player_ids: Mapping[int, int]) -> None:
    """Two accounts can have had one Riot ID in turn, and then the later one has it."""
    players = league.players.in_bulk() if contents.riot_ids else {}
    links = [(players[player_ids[pk]], parse_riot_id(text)) for pk, text in contents.riot_ids]
    links = list({riot_id.key: (player, riot_id) for player, riot_id in links}.values())
    for start in range(0, len(links), MAX_LINKS_AT_A_TIME):
        link_accounts(league, links[start : start + MAX_LINKS_AT_A_TIME])
