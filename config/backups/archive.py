"""The backup file: a zip of a manifest and of each table's rows in MessagePack batches."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec

FORMAT = 1
MANIFEST = "evensides.json"
ROWS_PER_BATCH = 500
# What zipfile and its decompressors raise, depending on which byte is wrong.
DAMAGE = (BadZipFile, EOFError, KeyError, NotImplementedError, OSError, RuntimeError, ValueError, zlib.error)

Row = Sequence[Any]


class BackupError(Exception):
    """Its message is for the host."""


class Table(msgspec.Struct):
    columns: list[str]
    last_id: int  # the highest ever given out, which may belong to a deleted row
    rows: int = 0


class Manifest(msgspec.Struct):
    format: int
    release: str
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def batch_name(table: str, first_row: int) -> str:
    return f"{table}/{first_row}.msgpack"


def write_rows(archive: ZipFile, table: str, rows: Iterator[Row]) -> int:
    written = 0
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        archive.writestr(batch_name(table, written), msgspec.msgpack.encode(batch))
        written += len(batch)
    return written


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, msgspec.json.encode(manifest))


class Backup:
    """A backup that is open for reading. Every batch has a checksum, which reading it verifies."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self.path, self.archive = path, archive
        with refusing_damage(path):
            text = archive.read(MANIFEST)
            if msgspec.json.decode(text, type=dict)["format"] != FORMAT:
                raise BackupError(f"{path} was made by a newer Evensides. Upgrade this one first.")
            self.manifest = msgspec.json.decode(text, type=Manifest)

    def batches(self, table: str) -> Iterable[list[list[Any]]]:
        read = 0
        while read < self.manifest.tables[table].rows:
            with refusing_damage(self.path):
                batch = msgspec.msgpack.decode(self.archive.read(batch_name(table, read)), type=list[list[Any]])
                if not batch:
                    raise EOFError
            read += len(batch)
            yield batch


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    with path.open("rb") as file:
        with refusing_damage(path):
            archive = ZipFile(file)
        yield Backup(path, archive)


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, msgspec.DecodeError) as error:
        raise BackupError(f"{path} is damaged, or is not an Evensides backup.") from error
