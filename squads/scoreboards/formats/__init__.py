"""Reads games from replays and from Riot's JSON, in bounded memory and without Django."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import IO, NamedTuple, cast

import msgspec
from msgspec import Raw, Struct

from squads.scoreboards.formats.client_history import HistoryGame
from squads.scoreboards.formats.end_of_game import EndOfGame
from squads.scoreboards.formats.game import DAMAGED, UNKNOWN, NoGameError, PlayedGame
from squads.scoreboards.formats.match_v5 import Match
from squads.scoreboards.formats.replay import MAGIC, read_replay

MAX_GAMES = 1000
MAX_GAME_BYTES = 2**20  # Real ones reach 150 KB.
MAX_JSON_BYTES = 128 * 2**20
GZIP_MAGIC = b"\x1f\x8b"
TOO_MANY = f"Send {MAX_GAMES:,} games at most at a time, in {MAX_JSON_BYTES // 2**20} MB of JSON at most."
TOO_LARGE = "This is too large to be one game. Put several games in a .jsonl file, one a line."


class TooManyError(ValueError):
    pass


class Reading(NamedTuple):
    """One game of a file, or else the sentence that says why there is none."""

    source: str
    game: PlayedGame | None
    problem: str = ""


class Outline(Struct, rename="camel"):
    """For each JSON format, a key that only it has."""

    info: Raw = Raw()
    participant_identities: Raw = Raw()
    game_length: Raw = Raw()


def read_files(files: Iterable[tuple[str, IO[bytes]]]) -> list[Reading]:
    """Each file comes with its name. Raises TooManyError."""
    readings = list(islice(chain.from_iterable(_read_file(*each) for each in files), MAX_GAMES + 1))
    if len(readings) > MAX_GAMES:
        raise TooManyError(TOO_MANY)
    return readings


@cache
def json_keys() -> list[str]:
    """All that is read of the JSON formats, so that a browser can leave the rest at home."""
    _, shapes = msgspec.json.schema_components([Match, HistoryGame, EndOfGame])
    return sorted({key for shape in shapes.values() for key in shape["properties"]})


def _read_file(name: str, file: IO[bytes]) -> Iterator[Reading]:
    start = file.read(len(MAGIC))
    file.seek(0)
    if start == MAGIC:
        yield _reading(name, partial(read_replay, file))
        return
    try:
        yield from _read_lines(name, cast(IO[bytes], gzip.open(file)) if start.startswith(GZIP_MAGIC) else file)  # noqa: SIM115
    except (gzip.BadGzipFile, EOFError, zlib.error):
        yield Reading(name, None, DAMAGED)


def _read_lines(name: str, file: IO[bytes]) -> Iterator[Reading]:
    """A game on each line, or one game over all of them."""
    first = file.readline(MAX_GAME_BYTES + 1).removeprefix(BOM_UTF8)
    if not (first.startswith(b"{") and first.rstrip().endswith(b"}")):
        yield _reading(name, partial(_read_json, first + file.read(MAX_GAME_BYTES + 1)))
        return
    lines = iter(partial(file.readline, MAX_GAME_BYTES + 1), b"")
    for number, line in enumerate(chain([first], lines), 1):
        if number > 2 * MAX_GAMES or file.tell() > MAX_JSON_BYTES:
            raise TooManyError(TOO_MANY)
        if line.strip():
            yield _reading(name if number == 1 else f"{name}, line {number}", partial(_read_json, line))
        if len(line) > MAX_GAME_BYTES:
            return


def _read_json(text: bytes) -> PlayedGame:
    if not text[:1000].lstrip().startswith(b"{"):
        raise NoGameError(UNKNOWN)
    if len(text) > MAX_GAME_BYTES:
        raise NoGameError(TOO_LARGE)
    outline = msgspec.json.decode(text, type=Outline)
    if outline.info:
        return msgspec.json.decode(text, type=Match, strict=False).game()
    if outline.participant_identities:
        return msgspec.json.decode(text, type=HistoryGame, strict=False).game()
    if outline.game_length:
        return msgspec.json.decode(text, type=EndOfGame, strict=False).game()
    raise NoGameError(UNKNOWN)


def _reading(source: str, read: Callable[[], PlayedGame]) -> Reading:
    try:
        return Reading(source, read())
    except NoGameError as error:
        return Reading(source, None, str(error))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return Reading(source, None, DAMAGED)
