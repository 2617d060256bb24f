"""The league table, and one player's page of it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from rosters.common.caching import league_players
from rosters.models import Membership, Player
from squads.common.charts import Reading
from squads.models import Season
from squads.results import strengths
from squads.results.records import Record, league_records
from squads.results.services.seasons import span

INACTIVE_AFTER = timedelta(days=30)
MIN_PAIR_GAMES = 3
PAIRS_SHOWN = 3
# Pairs are ranked as if each had also split this many games, so that 9–2 beats 3–0.
EVEN_GAMES_ASSUMED = 6


@dataclass(frozen=True)
class Standing:
    place: int
    player_id: int
    user_id: int | None
    name: str
    record: Record
    is_inactive: bool
    strength: strengths.Strength | None


class Pair(NamedTuple):
    other: Player
    record: Record


@dataclass(frozen=True)
class PlayerResults:
    record: Record
    strength: strengths.Strength | None
    strength_over_time: list[Reading]
    partners: list[Pair]
    rivals: list[Pair]


def standings(member: Membership, season: Season | None) -> list[Standing]:
    """Those who played, by wins less losses and then by wins. Level players share a place.

    Inactivity counts back from the period's last game, so that a league's summer break marks nobody.
    """
    league = member.league
    records = league_records(league)
    period = records.between(*span(season))
    if not period:
        return []
    games_so_far = period.bit_length()
    active = records.between(records.history[games_so_far - 1].played_at - INACTIVE_AFTER, None)
    shown = strengths.strengths_of(league, records.players, games_so_far) if strengths.sees_strengths(member) else {}
    rows = [(player, records.of(player.pk).among(period)) for player in league_players(league)]
    places: dict[tuple[int, int], int] = {}
    return [
        Standing(
            place=places.setdefault(_merit(record), place),
            player_id=player.pk,
            user_id=player.user_id,
            name=player.name,
            record=record,
            is_inactive=not record.played & active,
            strength=shown.get(player.pk),
        )
        for place, (player, record) in enumerate(
            sorted((row for row in rows if row[1].played), key=lambda row: _merit(row[1]), reverse=True), 1
        )
    ]


def player_results(member: Membership, player: Player) -> PlayerResults:
    league = member.league
    records = league_records(league)
    record = records.of(player.pk)
    if not record.played:
        return PlayerResults(record, None, [], [], [])
    others = [other for other in league_players(league) if other.pk != player.pk]
    shows_strength = strengths.sees_strengths(member)

    def pairs(record_with: Callable[[int, int], Record], best_first: bool) -> list[Pair]:
        found = [Pair(other, record_with(player.pk, other.pk)) for other in others]
        regular = [pair for pair in found if pair.record.games >= MIN_PAIR_GAMES]
        return sorted(regular, key=lambda pair: _lean(pair.record), reverse=best_first)[:PAIRS_SHOWN]

    return PlayerResults(
        record=record,
        strength=strengths.strengths_of(league, [player.pk])[player.pk] if shows_strength else None,
        strength_over_time=strengths.strength_over_time(league, player.pk) if shows_strength else [],
        partners=pairs(records.together, best_first=True),
        rivals=pairs(records.against, best_first=False),
    )


def _merit(record: Record) -> tuple[int, int]:
    return record.net, record.wins


def _lean(record: Record) -> float:
    return record.net / (record.games + EVEN_GAMES_ASSUMED)
