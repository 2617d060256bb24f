"""A profile's numbers, and the arithmetic that gets them from a list of games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple, TypeVar

from msgspec import Struct

from rosters.models import Role

RECENT_GAMES = 20
GAMES_FOR_POOL = 2
FORM_POINTS = 60

Key = TypeVar("Key", bound=Hashable)


class CountedGame(NamedTuple):
    """The columns of a Participation that profiles are made of."""

    account_id: int
    match_id: int
    played_at: datetime
    role: str
    team: int
    won: bool
    champion_id: int
    champion_name: str
    kda: float
    kill_participation: float
    damage_per_minute: float
    cs_per_minute: float
    vision_score: int


class RoleStats(Struct, frozen=True):
    games: int
    wins: int
    win_rate: float
    kda: float
    kill_participation: float
    damage_per_minute: float
    cs_per_minute: float
    vision_score: float
    champion_pool: int


class Stats(Struct, frozen=True):
    games: int = 0
    wins: int = 0
    form: float = 0.0
    recent_games: int = 0
    recent_wins: int = 0
    streak: int = 0  # wins in a row, or losses if negative
    last_played: datetime | None = None
    roles: dict[str, RoleStats] = {}  # those with a game, from top to support

    @property
    def most_played_role(self) -> str | None:
        return max(self.roles, key=lambda role: (self.roles[role].games, -Role.values.index(role)), default=None)

    def __post_init__(self) -> None:
        # PostgreSQL stores a JSON object's keys in an order of its own.
        for role in Role.values:
            if role in self.roles:
                self.roles[role] = self.roles.pop(role)


class ChampionStats(Struct, frozen=True, array_like=True):
    id: int
    name: str
    role: str
    games: int
    wins: int
    kda: float


class Partnership(Struct, frozen=True, array_like=True):
    partner_id: int
    role: str
    partner_role: str
    games: int
    wins: int


class FormPoint(Struct, frozen=True, array_like=True):
    played_at: datetime
    win_rate: float  # of the RECENT_GAMES games up to then


class Details(Struct, frozen=True):
    champions: list[ChampionStats] = []  # most games first
    partnerships: list[Partnership] = []  # most games first
    form_history: list[FormPoint] = []  # oldest first


class Changes(Struct, frozen=True):
    """What the last sync brought. False when that is nothing."""

    games: int = 0
    wins: int = 0
    rank_before: int | None = None
    rank_after: int | None = None

    def __bool__(self) -> bool:
        return self.games > 0 or self.rank_before != self.rank_after


def count_wins(games: Iterable[CountedGame]) -> int:
    return sum(game.won for game in games)


def grouped(games: Iterable[CountedGame], key: Callable[[CountedGame], Key]) -> dict[Key, list[CountedGame]]:
    groups = defaultdict(list)
    for game in games:
        groups[key(game)].append(game)
    return groups


def summarise(games: Sequence[CountedGame]) -> Stats:
    """Here and below, games come newest first."""
    if not games:
        return Stats()
    recent = games[:RECENT_GAMES]
    run = len(list(takewhile(lambda game: game.won == games[0].won, games)))
    return Stats(
        games=len(games),
        wins=count_wins(games),
        form=count_wins(recent) / len(recent) - count_wins(games) / len(games),
        recent_games=len(recent),
        recent_wins=count_wins(recent),
        streak=run if games[0].won else -run,
        last_played=games[0].played_at,
        roles={role: role_stats(played) for role, played in grouped(games, lambda game: game.role).items()},
    )


def role_stats(games: Sequence[CountedGame]) -> RoleStats:
    picks = Counter(game.champion_id for game in games)
    return RoleStats(
        games=len(games),
        wins=count_wins(games),
        win_rate=count_wins(games) / len(games),
        kda=fmean([game.kda for game in games]),
        kill_participation=fmean([game.kill_participation for game in games]),
        damage_per_minute=fmean([game.damage_per_minute for game in games]),
        cs_per_minute=fmean([game.cs_per_minute for game in games]),
        vision_score=fmean([game.vision_score for game in games]),
        champion_pool=sum(count >= GAMES_FOR_POOL for count in picks.values()),
    )


def champion_stats(games: Sequence[CountedGame], name_of: Callable[[int, str], str]) -> list[ChampionStats]:
    champions = [
        ChampionStats(
            id=champion_id,
            name=name_of(champion_id, played[0].champion_name),
            role=role,
            games=len(played),
            wins=count_wins(played),
            kda=fmean([game.kda for game in played]),
        )
        for (champion_id, role), played in grouped(games, lambda game: (game.champion_id, game.role)).items()
    ]
    return sorted(champions, key=lambda champion: (-champion.games, -champion.wins, champion.id))


def form_history(games: Sequence[CountedGame]) -> list[FormPoint]:
    ends = range(len(games) - RECENT_GAMES + 1)
    spaced = ends[:: len(ends) // FORM_POINTS + 1]
    return [
        FormPoint(games[end].played_at, count_wins(games[end : end + RECENT_GAMES]) / RECENT_GAMES)
        for end in reversed(spaced)
    ]
