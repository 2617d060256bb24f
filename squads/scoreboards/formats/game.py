"""A finished game as every format is read into, and the reasons why a file may hold none."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, NamedTuple

from msgspec import Meta

from rosters.files.figures import MAX_CHAMPION, MAX_FIGURE, MAX_MINUTES, Figures, game_digest
from rosters.files.riot_ids import RiotId

BLUE, RED, TEAM_SIZE = 100, 200, 5
RIFT_MAP, RIFT_MODE = 11, "CLASSIC"
SHORTEST_SECONDS = 4 * 60
FIRST_GAME_MILLISECONDS = 1_230_768_000_000  # 2009
ROLE_OF_POSITION = {"TOP": "TOP", "JUNGLE": "JUNGLE", "MIDDLE": "MID", "BOTTOM": "BOT", "UTILITY": "SUPPORT"}

DAMAGED = "This file is damaged or cut short. Download it again."
UNKNOWN = "This is neither a League of Legends replay (.rofl) nor a game’s JSON."
NO_STATS = "This has no stats. Riot left them out of the replays of patches 13.20, 13.21, 14.9 and 14.10."
REMAKE = "This game was a remake, so it does not count."
OTHER_MODE = "This is another mode. Only five against five on Summoner’s Rift counts."
NO_WINNER = "This game was abandoned, so it has no winner."

Count = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
Duration = Annotated[int, Meta(ge=0, le=MAX_MINUTES * 60_000)]
Timestamp = Annotated[int, Meta(ge=0, lt=2**43)]
Text = Annotated[str, Meta(max_length=128)]


class NoGameError(ValueError):
    """Its text is a sentence for the sender."""


class PlayedSeat(NamedTuple):
    """Replays from before Riot IDs have a name and no tag, and the oldest have no PUUID."""

    team: int
    won: bool
    riot_id: RiotId
    puuid: str
    figures: Figures

    @property
    def side(self) -> int:
        return int(self.team == RED)


@dataclass(frozen=True)
class PlayedGame:
    seats: Sequence[PlayedSeat]
    minutes: float
    played_at: datetime | None
    are_roles_guessed: bool = False

    @property
    def winner(self) -> int:
        return next(seat.side for seat in self.seats if seat.won)

    @cached_property
    def digest(self) -> str:
        return game_digest(*([seat.figures for seat in self.seats if seat.won == won] for won in (True, False)))


def checked_game(
    seats: Sequence[PlayedSeat],
    seconds: float,
    started: int = 0,
    *,
    is_rift: bool,
    is_remake: bool,
    are_roles_guessed: bool = False,
) -> PlayedGame:
    """`started` is in milliseconds, or 0 if the format has no date."""
    if not seats:
        raise NoGameError(NO_STATS)
    if not is_rift or sorted(seat.team for seat in seats) != [BLUE] * TEAM_SIZE + [RED] * TEAM_SIZE:
        raise NoGameError(OTHER_MODE)
    if is_remake:
        raise NoGameError(REMAKE)
    if not any(seat.won for seat in seats):
        raise NoGameError(NO_WINNER)
    if len({seat.won == seat.side for seat in seats}) > 1 or not 0 < seconds <= MAX_MINUTES * 60:
        raise NoGameError(DAMAGED)
    if seconds < SHORTEST_SECONDS:
        raise NoGameError(REMAKE)
    played_at = datetime.fromtimestamp(started / 1000, UTC) if started >= FIRST_GAME_MILLISECONDS else None
    game = PlayedGame([_tidied(seat) for seat in seats], seconds / 60, played_at, are_roles_guessed)
    if not game.digest:
        raise NoGameError(NO_STATS)
    return game


def _tidied(seat: PlayedSeat) -> PlayedSeat:
    """Bots share one PUUID, of zeros or the word BOT, which therefore tells nobody apart."""
    riot_id = RiotId(_plain(seat.riot_id.name, 64), _plain(seat.riot_id.tag, 32))
    figures = seat.figures._replace(champion=_plain(seat.figures.champion, MAX_CHAMPION))
    puuid = "" if seat.puuid.strip("0-") in ("", "BOT") else seat.puuid
    return seat._replace(riot_id=riot_id, puuid=puuid, figures=figures)


def _plain(text: str, length: int) -> str:
    return "".join(each for each in text[:length] if unicodedata.category(each) not in ("Cc", "Cf", "Cs")).strip()
