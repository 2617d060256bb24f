"""Reading an export's tables. Each line is a row, and each cell is held to its model's field."""

from collections import defaultdict
from collections.abc import Callable
from datetime import MAXYEAR, MINYEAR, date, datetime, time
from typing import Annotated, Any, Literal

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from msgspec import Meta

from squads.lifecycle.moving.archive import MANIFEST, MEGABYTE, Archive, Manifest, Versioned, damaged, refusal
from squads.lifecycle.moving.tables import TABLES, VERSION, Table

MAX_ROWS = 1_000_000
MAX_LINE_BYTES = 2 * MEGABYTE
MAX_TEXT = 10_000
# Well within what a column holds, so that the site can count on from them and add them up.
MAX_SMALL_INTEGER, MAX_INTEGER, MAX_FLOAT = 30_000, 2**30, 1e16
NEWER = "This export was made by a newer Evensides. Update this site first."
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

Row = Any  # a struct with an attribute for each of its table's columns


class Contents:
    """Every table's rows, by its name. Whatever a row points at is among them."""

    def __init__(self, archive: Archive) -> None:
        manifest = _read_manifest(archive)
        self.riot_ids = manifest.riot_ids
        self.rows = {table.name: _read_table(archive, table, manifest.rows.get(table.name)) for table in TABLES}
        self.by_id = {table.model: self._index(table) for table in TABLES if "id" in table.columns}
        for table in TABLES:
            self._check_references(table)

    def grouped(self, table: str, column: str) -> defaultdict[int | None, list[Row]]:
        groups = defaultdict(list)
        for row in self.rows[table]:
            groups[getattr(row, column)].append(row)
        return groups

    def _index(self, table: Table) -> dict[int, Row]:
        rows = {row.id: row for row in self.rows[table.name]}
        if [row.id for row in self.rows[table.name]] != sorted(rows):
            raise damaged(table.file_name, "its ids do not rise")
        return rows

    def _check_references(self, table: Table) -> None:
        for name, field in table.columns.items():
            if isinstance(field, models.ForeignKey):
                wanted = {getattr(row, name) for row in self.rows[table.name]} - {None}
                if missing := wanted - self.by_id[field.related_model].keys():
                    raise damaged(table.file_name, f"{name} {min(missing)} is not in the export")


def default_of(field: models.Field) -> Callable[[], Any]:
    return (
        timezone.now
        if isinstance(field, models.DateTimeField) and field.blank and not field.null
        else field.get_default
    )


def _read_manifest(archive: Archive) -> Manifest:
    content = archive.read(MANIFEST, MAX_LINE_BYTES)
    try:
        if msgspec.json.decode(content, type=Versioned).version > VERSION:
            raise refusal(NEWER)
        manifest = msgspec.json.decode(content, type=Manifest)
    except UNREADABLE as error:
        raise damaged(MANIFEST, error) from error
    if manifest.rows.keys() - {table.name for table in TABLES}:
        raise refusal(NEWER)
    if sum(manifest.rows.values()) > MAX_ROWS:
        raise refusal(f"An export can have {MAX_ROWS:,} rows at most.")
    for table in TABLES:
        if table.most and manifest.rows.get(table.name, 0) > table.most:
            raise refusal(f"An export can have {table.most:,} {table.name} at most.")
    return manifest


def _read_table(archive: Archive, table: Table, count: int | None) -> list[Row]:
    """With no `count`, the export is older than the table."""
    if count is None:
        return []
    content = archive.read(table.file_name).rstrip()
    if content.count(b"\n") != count:
        raise damaged(table.file_name, f"it should have {count:,} rows")
    if b"\\u0000" in content and b"\\u0000" in content.replace(b"\\\\", b""):  # PostgreSQL cannot store it
        raise damaged(table.file_name, "a text holds a null character")
    lines = content.split(b"\n")
    if max(map(len, lines)) > MAX_LINE_BYTES:
        raise damaged(table.file_name, "a line is too long")
    rows: list[Row] = []
    try:
        row_type = _row_type(table, msgspec.json.decode(lines[0], type=list[str]))
        decoder: msgspec.json.Decoder[Row] = msgspec.json.Decoder(row_type)
        for line in lines[1:]:
            rows.append(decoder.decode(line))
    except UNREADABLE as error:
        raise damaged(f"row {len(rows) + 1:,} of {table.file_name}", error) from error
    for name, field in table.columns.items():
        if isinstance(field, models.DateField):
            moments = filter(None, (getattr(row, name) for row in rows))
            if not all(MINYEAR < moment.year < MAXYEAR for moment in moments):
                raise damaged(table.file_name, f"{name} is out of range")
    return rows


def _row_type(table: Table, given: list[str]) -> type:
    """A column that the export is too old to have gets its default."""
    columns = table.columns
    if set(given) - columns.keys():
        raise refusal(NEWER)
    missing = [name for name in columns if name not in given]
    if len(given) + len(missing) > len(columns) or not all(_is_optional(columns[name]) for name in missing):
        raise damaged(table.file_name, "a column is missing or doubled")
    fields: list[Any] = [(name, _cell_type(table, columns[name])) for name in given]
    fields += [
        (name, _cell_type(table, columns[name]), msgspec.field(default_factory=default_of(columns[name])))
        for name in missing
    ]
    return msgspec.defstruct("Row", fields, array_like=True, forbid_unknown_fields=True, gc=False)


def _is_optional(field: models.Field) -> bool:
    return not field.primary_key and (field.has_default() or field.null or field.blank)


def _cell_type(table: Table, field: models.Field) -> Any:
    shape = table.shapes.get(field.name) or _shape_of(field)
    return shape | None if field.null else shape


def _shape_of(field: models.Field) -> Any:
    if field.choices:
        return Literal[(*(value for value, _ in field.flatchoices), *[""] * field.blank)]
    match field:
        case models.ForeignKey() | models.AutoField():
            return int
        case models.BooleanField():
            return bool
        case models.IntegerField():
            most = MAX_SMALL_INTEGER if isinstance(field, models.SmallIntegerField) else MAX_INTEGER
            lowest = (each.limit_value for each in field.validators if isinstance(each, MinValueValidator))
            highest = (each.limit_value for each in field.validators if isinstance(each, MaxValueValidator))
            return Annotated[int, Meta(ge=max([0, *lowest]), le=min([most, *highest]))]
        case models.FloatField():
            return Annotated[float, Meta(ge=-MAX_FLOAT, le=MAX_FLOAT)]
        case models.CharField() | models.TextField():
            patterns = (each.regex.pattern for each in field.validators if isinstance(each, RegexValidator))  # type: ignore[union-attr]
            pattern = next((rf"\A\Z|{each}" for each in patterns), None)
            return Annotated[
                str, Meta(min_length=1 - field.blank, max_length=field.max_length or MAX_TEXT, pattern=pattern)
            ]
        case models.DateTimeField():
            return Annotated[datetime, Meta(tz=True)]
        case models.DateField():
            return date
        case models.TimeField():
            return Annotated[time, Meta(tz=False)]
    raise TypeError(f"{field} needs a shape in its table.")
