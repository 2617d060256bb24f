"""Moving whole tables in and out of SQLite and PostgreSQL, past the managers and hooks that would alter rows."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.fields import AutoFieldMixin
from django.db.models.functions import Cast

from config.backups.archive import ROWS_PER_BATCH, Row

Model = type[models.Model]
# MessagePack hands these back as text, or in a form that one of the databases does not take.
CONVERTED_FIELDS = (models.DateField, models.TimeField, models.DurationField, models.DecimalField, models.UUIDField)


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


def quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def models_by_table(apps: Apps) -> dict[str, Model]:
    """The tables behind many-to-many fields included."""
    found = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in found if model._meta.managed and not model._meta.proxy}


def fields_by_column(model: Model) -> dict[str, models.Field]:
    return {field.column: field for field in model._meta.local_fields if field.column}


def read_rows(model: Model) -> Iterator[Row]:
    """JSON travels as text, which keeps its null apart from the database's."""
    values = [
        Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
        for field in fields_by_column(model).values()
    ]
    return model._base_manager.order_by().values_list(*values).iterator(ROWS_PER_BATCH)


def insert_rows(model: Model, columns: list[str], batches: Iterable[list[list[Any]]]) -> None:
    convert = converter([fields_by_column(model)[column] for column in columns])
    batches = ([convert(row) for row in batch] for batch in batches)
    target = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if is_postgresql():
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in chain.from_iterable(batches):
                    copy.write_row(row)
        else:
            for batch in batches:
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", batch)


def converter(fields: list[models.Field]) -> Callable[[list[Any]], list[Any]]:
    converted = [(index, field) for index, field in enumerate(fields) if isinstance(field, CONVERTED_FIELDS)]
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look this up again for every value

    def convert(row: list[Any]) -> list[Any]:
        for index, field in converted:
            row[index] = field.get_db_prep_save(field.to_python(row[index]), database)
        return row

    return convert


def last_id(model: Model) -> int:
    """0 for a table that has given out no id."""
    if not isinstance(key := model._meta.pk, AutoFieldMixin):
        return 0
    with connection.cursor() as cursor:
        if is_postgresql():
            names = [quoted(model._meta.db_table), key.column]
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", names)
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        given_out = cursor.fetchone()[0] or 0
    # PostgreSQL's sequence knows nothing of rows that were saved with an id of their own.
    return max(given_out, model._base_manager.aggregate(last=models.Max("pk", default=0))["last"])


def continue_ids_after(model: Model, last: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if is_postgresql():
            names = [quoted(table), model._meta.pk.column]
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*names, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])


def run_on_each(statement: str, tables: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(statement % {"table": quoted(table)})
