"""Reads a match-v5 reply into the little that the archive keeps."""

from collections import Counter
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from rosters.models import Role

SHORTEST_COUNTED_SECONDS = 600
ROLE_OF_POSITION = {
    "TOP": Role.TOP.value,
    "JUNGLE": Role.JUNGLE.value,
    "MIDDLE": Role.MID.value,
    "BOTTOM": Role.BOT.value,
    "UTILITY": Role.SUPPORT.value,
}

# Bounded by what the database's columns hold.
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Number = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
Milliseconds = Annotated[int, Meta(ge=0, lt=2**43)]
InternalName = Annotated[str, Meta(max_length=40, pattern=r"\A[^\x00]*\Z")]


class UnreadableMatchError(ValueError):
    pass


class Participant(Struct, rename="camel"):
    """Riot leaves zero values out."""

    puuid: str = ""
    team_id: Number = 0
    team_position: str = ""
    win: bool = False
    game_ended_in_early_surrender: bool = False
    champion_id: Number = 0
    champion_name: InternalName = ""
    kills: Count = 0
    deaths: Count = 0
    assists: Count = 0
    total_damage_dealt_to_champions: Count = 0
    total_minions_killed: Count = 0
    neutral_minions_killed: Count = 0
    vision_score: Count = 0


class Info(Struct, rename="camel"):
    game_creation: Milliseconds = 0
    game_start_timestamp: Milliseconds = 0
    game_end_timestamp: Milliseconds | None = None
    game_duration: Count = 0
    queue_id: Number = 0
    participants: list[Participant] = []


class Reply(Struct):
    info: Info


class ArchivedSeat(Struct, array_like=True):
    """Stored by position, so new fields go last and have a default."""

    key: str
    team: int
    role: str
    won: bool
    champion_id: int
    champion_name: str
    kills: int
    deaths: int
    assists: int
    team_kills: int
    damage: int
    cs: int
    vision_score: int


class Extract(NamedTuple):
    played_at: datetime
    queue: int
    seconds: int
    is_full_game: bool
    seats: list[ArchivedSeat]


def seat_key(puuid: str, secret: str) -> str:
    """Recognises an account that is added later, but names nobody."""
    return blake2b(puuid.encode(), key=secret.encode(), digest_size=12).hexdigest()


def parse_match(body: bytes, secret: str) -> Extract:
    try:
        info = msgspec.json.decode(body, type=Reply).info
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UnreadableMatchError(str(error)) from error
    players = info.participants
    seconds = info.game_duration // 1000 if info.game_end_timestamp is None else info.game_duration
    is_remake = any(player.game_ended_in_early_surrender for player in players)
    team_kills: Counter[int] = Counter()
    for player in players:
        team_kills[player.team_id] += player.kills
    return Extract(
        played_at=datetime.fromtimestamp((info.game_start_timestamp or info.game_creation) / 1000, UTC),
        queue=info.queue_id,
        seconds=seconds,
        is_full_game=seconds >= SHORTEST_COUNTED_SECONDS and not is_remake and any(player.win for player in players),
        seats=[seat_of(player, team_kills[player.team_id], secret) for player in players],
    )


def seat_of(player: Participant, team_kills: int, secret: str) -> ArchivedSeat:
    return ArchivedSeat(
        key=seat_key(player.puuid, secret),
        team=player.team_id,
        role=ROLE_OF_POSITION.get(player.team_position, ""),
        won=player.win,
        champion_id=player.champion_id,
        champion_name=player.champion_name,
        kills=player.kills,
        deaths=player.deaths,
        assists=player.assists,
        team_kills=team_kills,
        damage=player.total_damage_dealt_to_champions,
        cs=player.total_minions_killed + player.neutral_minions_killed,
        vision_score=player.vision_score,
    )
