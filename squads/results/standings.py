"""The league table, and one player's page of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string

from rosters.common.caching import league_players, per_league
from rosters.models import League, Membership, Player
from squads.common.charts import Reading
from squads.models import Season
from squads.results import strengths
from squads.results.records import Record, Records, league_records
from squads.results.services.seasons import span

INACTIVE_AFTER = timedelta(days=30)
MIN_PAIR_GAMES = 3
PAIRS_SHOWN = 3
# Pairs are ranked as if each had also split this many games, so that 9–2 beats 3–0.
EVEN_GAMES_ASSUMED = 6


@dataclass(frozen=True)
class Standing:
    league: League
    place: int
    movement: int | None  # Places gained in the latest session; None for someone who first played in it.
    player_id: int
    user_id: int | None
    name: str
    record: Record
    sessions: int  # Those that they came to,
    attendance: float  # and as a share of all the period's.
    is_inactive: bool
    strength: strengths.Strength | None = None

    @property
    def digits(self) -> int:
        return strengths.shown_digits(self.league)

    @cached_property
    def html(self) -> str:
        return render_to_string("squads/results/standing.html", {"row": self})


class Rank(NamedTuple):
    place: int
    is_inactive: bool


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


def standings(member: Membership, season: Season | None) -> Sequence[Standing]:
    """The table, with strengths for a member who may see them."""
    table = _with_strengths if strengths.sees_strengths(member) else table_of
    return table(member.league, games_of(member.league, season))


@per_league
def _with_strengths(league: League, period: int) -> Sequence[Standing]:
    if not (rows := table_of(league, period)):
        return rows
    shown = strengths.strengths_of(league, (row.player_id for row in rows), period.bit_length())
    return [replace(row, strength=shown[row.player_id]) for row in rows]


def games_of(league: League, season: Season | None) -> int:
    return league_records(league).between(*span(league, season))


@per_league
def table_of(league: League, period: int) -> Sequence[Standing]:
    """Those who played in this set of games: the active first, by wins less losses and then by wins."""
    if not period:
        return []
    records = league_records(league)
    sessions = [games for session in records.sessions if (games := session & period)]
    played = {
        player: record for player in league_players(league) if (record := records.of(player.pk).among(period)).played
    }
    before = _ranked(records, played, period ^ sessions[-1])
    return [
        Standing(
            league=league,
            place=place,
            movement=before[player].place - place if player in before else None,
            player_id=player.pk,
            user_id=player.user_id,
            name=player.name,
            record=played[player],
            sessions=(attended := records.sessions_of(played[player].played)),
            attendance=attended / len(sessions),
            is_inactive=is_inactive,
        )
        for player, (place, is_inactive) in _ranked(records, played, period).items()
    ]


@per_league
def champions(league: League, period: int) -> list[Player]:
    """Those at the top of the table of these games."""
    ranks = _ranked(league_records(league), league_players(league), period)
    return [player for player, rank in ranks.items() if rank.place == 1]


def _ranked(records: Records, players: Iterable[Player], games: int) -> dict[Player, Rank]:
    """In order. Level players share a place.

    Inactivity counts back from the last of the games, so that a league's summer break marks nobody.
    """
    if not games:
        return {}
    lately = records.between(records.history[games.bit_length() - 1].played_at - INACTIVE_AFTER, None)
    merits = {
        player: (bool(record.played & lately), record.net, record.wins)
        for player in players
        if (record := records.of(player.pk).among(games)).played
    }
    places: dict[tuple[bool, int, int], int] = {}
    return {
        player: Rank(places.setdefault(merits[player], place), is_inactive=not merits[player][0])
        for place, player in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1)
    }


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


def _lean(record: Record) -> float:
    return record.net / (record.games + EVEN_GAMES_ASSUMED)
