"""The league's table of players, kept in memory so that sorting and paging it cost no query."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from riot_sync.stats import Stats
from rosters.common.caching import league_players, per_league
from rosters.models import League, Membership
from rosters.players.services.players import name_key
from rosters.players.services.ratings import mean_ratings
from squads.common.facts import NO_PROFILE, profile_summaries
from squads.engine.lineups.facts import ROLES, PlayerFacts
from squads.profiles.scores import CALIBRATED, NAMES, headline_score
from squads.results.records import Record, league_records
from squads.results.strengths import learned_facts

RANK_NOTES = {"entered": "entered", "flex": "Flex", "league": "guess", "middle": "guess"}


@dataclass(frozen=True)
class Row:
    """`score` is by the league's model, or in a rated league the organisers' mean."""

    pk: int
    name: str
    user_id: int | None
    is_guest: bool
    record: Record
    score: float | None
    facts: PlayerFacts | None = None
    stats: Stats = field(default_factory=Stats)

    @property
    def rank_note(self) -> str:
        return RANK_NOTES.get(self.facts.rank_source, "") if self.facts else ""

    @property
    def win_rate(self) -> float | None:
        return self.stats.wins / self.stats.games if self.stats.games else None


class Column(NamedTuple):
    """`value` gives None where there is nothing to sort by. Numbers start with the highest."""

    label: str
    value: Callable[[Any], Any]
    is_number: bool = True
    is_wide: bool = False


NAME = Column("Player", lambda row: name_key(row.name), is_number=False)
LOL_COLUMNS = {
    "name": NAME,
    "role": Column("Role", lambda row: row.facts.main_role and ROLES.index(row.facts.main_role), False, True),
    "rank": Column("Rank", lambda row: row.facts.rank),
    "games": Column("Games", lambda row: row.stats.games, is_wide=True),
    "win_rate": Column("Win rate", lambda row: row.win_rate, is_wide=True),
    "form": Column("Form", lambda row: row.stats.form if row.stats.games else None, is_wide=True),
    "record": Column("In-house", lambda row: row.record.net if row.record.games else None, is_wide=True),
    "score": Column(NAMES[CALIBRATED], lambda row: row.score),
}
RATED_COLUMNS = {
    "name": NAME,
    "games": Column("Games", lambda row: row.record.games),
    "record": Column("Won–lost", lambda row: row.record.net if row.record.games else None),
    "played": Column("Last played", lambda row: row.record.last_played_at, is_wide=True),
    "score": Column("Rating", lambda row: row.score),
}


@per_league
def league_rows(league: League) -> Sequence[Row]:
    records = league_records(league)
    players = [(player.pk, (player.name, player.user_id, player.is_guest)) for player in league_players(league)]
    if not league.is_lol:
        means = mean_ratings(league)
        return [Row(pk, *who, records.of(pk), means.get(pk)) for pk, who in players]
    facts, gists = learned_facts(league), profile_summaries(league)
    rows = []
    for pk, who in players:
        if pk in facts:  # or else added a moment ago
            profile, score = gists.get(pk, NO_PROFILE), headline_score(facts[pk], league.model)
            rows.append(Row(pk, *who, records.of(pk), score, facts[pk], profile.stats))
    return rows


def columns_for(member: Membership) -> Mapping[str, Column]:
    if member.league.is_lol:
        return LOL_COLUMNS | {"score": LOL_COLUMNS["score"]._replace(label=NAMES[member.league.model])}
    # Even their order would give hidden ratings away.
    return {key: column for key, column in RATED_COLUMNS.items() if key != "score" or member.sees_ratings}


def sorted_rows(rows: Sequence[Row], column: Column, *, descending: bool) -> list[Row]:
    """Rows with nothing in the column come last either way, and ties stay in order of name."""
    filled = [row for row in rows if column.value(row) is not None]
    return sorted(filled, key=column.value, reverse=descending) + [row for row in rows if column.value(row) is None]
