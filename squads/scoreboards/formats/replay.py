"""A .rofl file. Only its metadata is read: near the start up to patch 14.8, and at the very end since 14.11."""

import os
from typing import IO

import msgspec
from msgspec import Struct

from rosters.files.riot_ids import RiotId
from squads.scoreboards.formats.game import (
    DAMAGED,
    NO_STATS,
    ROLE_OF_POSITION,
    Count,
    Duration,
    NoGameError,
    PlayedGame,
    PlayedSeat,
    Text,
    checked_game,
)
from squads.scoreboards.formats.stats import GameStats

MAGIC, OLD_MAGIC = b"RIOT", b"RIOT\0\0"
OLD_METADATA_PLACE = 268  # where an old header gives the metadata's offset, then its length
VERSION_PLACE, VERSIONS_WITHOUT_STATS = 15, (b"14.9.", b"14.10.")
MAX_METADATA_BYTES = 2**20  # Real ones reach 125 KB.


class Metadata(Struct, rename="camel"):
    game_length: Duration
    stats_json: str = ""


class Row(GameStats, rename="upper"):
    team: Count = 0
    win: Text = ""
    puuid: Text = ""
    name: Text = ""
    riot_id_game_name: Text = ""
    riot_id_tag_line: Text = ""
    team_position: Text = ""
    skin: Text = ""

    def seat(self) -> PlayedSeat:
        riot_id = RiotId(self.riot_id_game_name or self.name, self.riot_id_game_name and self.riot_id_tag_line)
        figures = self.figures(ROLE_OF_POSITION.get(self.team_position, ""), self.skin)
        return PlayedSeat(self.team, self.win == "Win", riot_id, self.puuid, figures)


def read_replay(file: IO[bytes]) -> PlayedGame:
    metadata = msgspec.json.decode(_metadata(file), type=Metadata)
    rows = msgspec.json.decode(metadata.stats_json or "[]", type=list[Row], strict=False)  # Every value is a string.
    is_remake = any(row.game_ended_in_early_surrender for row in rows)
    # A replay does not name its map, but only the Rift has positions and a jungle. A remake may show neither.
    is_rift = is_remake or any(row.team_position in ROLE_OF_POSITION or row.neutral_minions_killed for row in rows)
    return checked_game([row.seat() for row in rows], metadata.game_length / 1000, is_rift=is_rift, is_remake=is_remake)


def _metadata(file: IO[bytes]) -> bytes:
    header, size = file.read(OLD_METADATA_PLACE + 8), file.seek(0, os.SEEK_END)
    if header.startswith(OLD_MAGIC):
        start, length = _number(header[OLD_METADATA_PLACE:][:4]), _number(header[OLD_METADATA_PLACE + 4 :])
    elif header.startswith(VERSIONS_WITHOUT_STATS, VERSION_PLACE):
        raise NoGameError(NO_STATS)
    else:
        file.seek(size - 4)
        length = _number(file.read(4))
        start = size - 4 - length
    if not (0 < length <= MAX_METADATA_BYTES and 0 < start <= size - length):
        raise NoGameError(DAMAGED)
    file.seek(start)
    return file.read(length)


def _number(four_bytes: bytes) -> int:
    return int.from_bytes(four_bytes, "little")
