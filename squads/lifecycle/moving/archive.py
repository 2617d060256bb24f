"""The ZIP file of an export. Anyone may have made it, so each limit is checked before the work that it bounds."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PureWindowsPath
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from msgspec import Meta, Struct

MEGABYTE = 1024 * 1024
MAX_BYTES = 64 * MEGABYTE  # as LARGER_REQUESTS lets through
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_MEMBERS = 200
MANIFEST, PLAYERS_CSV, RESULTS_CSV = "league.json", "players.csv", "results.csv"
DIRECTORY_ENTRY = b"PK\x01\x02"
NOT_AN_EXPORT = "That is not a league’s export. Choose the ZIP file that was downloaded from the old site."


class Versioned(Struct):
    version: int


class Manifest(Versioned):
    rows: dict[str, Annotated[int, Meta(ge=0)]]  # by table
    riot_ids: list[tuple[int, str]]  # each with its player's id


def refusal(sentence: str) -> ValidationError:
    return ValidationError({"file": sentence})


def damaged(where: str, fault: object) -> ValidationError:
    return refusal(f"This export is damaged, in {where}: {str(fault)[:200].rstrip('.')}.")


class Archive:
    """Members go by their bare names, since zipping an export again puts them in a folder."""

    def __init__(self, file: IO[bytes]) -> None:
        content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise refusal(f"An export can have {MAX_BYTES // MEGABYTE} MB at most.")
        # ZipFile would list every entry before they could be counted.
        if content.count(DIRECTORY_ENTRY) > MAX_MEMBERS:
            raise refusal(f"An export holds {MAX_MEMBERS} files at most.")
        with _unzipping():
            self.zip = ZipFile(BytesIO(content))
        if sum(member.file_size for member in self.zip.infolist()) > MAX_UNPACKED_BYTES:
            raise refusal(f"An export can unpack to {MAX_UNPACKED_BYTES // MEGABYTE} MB at most.")
        self.names = [PureWindowsPath(name).name for name in self.zip.namelist()]

    def read(self, name: str, max_bytes: int = MAX_UNPACKED_BYTES) -> bytes:
        if name not in self.names:
            raise refusal(f"This export is not whole: {name} is missing.")
        if self.names.count(name) > 1:
            raise refusal(f"This file holds more than one {name}. Import one league at a time.")
        member = self.zip.infolist()[self.names.index(name)]
        if member.file_size > max_bytes:
            raise refusal(f"{name} can have {max_bytes // MEGABYTE} MB at most.")
        # The other methods unpack all that they are given, whatever size is asked for.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise refusal("This file is packed in an unusual way. Use the export as it was downloaded.")
        with _unzipping(), self.zip.open(member) as opened:
            return opened.read(member.file_size)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error) as error:
        raise refusal("That is not a ZIP file, or it is damaged or has a password.") from error
