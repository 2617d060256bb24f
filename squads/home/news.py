"""What has changed for a player and for the league. It comes from memory, and never waits for strengths."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from riot_sync.stats import Changes
from rosters.common.caching import league_players, per_league
from rosters.common.ranks import MASTER_POINTS, rank_label
from rosters.models import League, Player
from rosters.templatetags.display import signed
from squads.common.facts import NO_PROFILE, ProfileSummary, known_rank, profile_summaries
from squads.models import Season
from squads.results.history import PlayedResult
from squads.results.records import Record, Verdict, league_records
from squads.results.services.seasons import current_season
from squads.results.standings import Standing, games_of, table_of

GAMES_SHOWN = 3


class RankNews(NamedTuple):
    words: str
    is_rise: bool


class SyncNews(NamedTuple):
    player: Player
    changes: Changes
    rank_news: RankNews | None


class OwnGame(NamedTuple):
    id: int
    played_at: datetime
    verdict: Verdict
    scores: tuple[float | None, ...]  # One's own side's first.
    team_mates: list[str]


@dataclass(frozen=True)
class OwnNews:
    player: Player
    record: Record
    games: list[OwnGame]
    season: Season | None
    standing: Standing | None
    table_size: int
    profile: ProfileSummary

    @property
    def rank(self) -> str:
        known = known_rank(self.player, self.profile)
        return rank_label(known[0]) if known else ""

    @property
    def rank_news(self) -> RankNews | None:
        """An entered rank hides Riot's."""
        return rank_news(self.profile.changes) if self.player.entered_rank is None else None


def own_news(league: League, player: Player) -> OwnNews:
    records, season = league_records(league), current_season(league)
    table = table_of(league, games_of(league, season))
    record = records.of(player.pk)
    return OwnNews(
        player=player,
        record=record,
        games=last_games(league, player, record),
        season=season,
        standing=next((row for row in table if row.player_id == player.pk), None),
        table_size=len(table),
        profile=profile_summaries(league).get(player.pk, NO_PROFILE) if league.is_lol else NO_PROFILE,
    )


def last_games(league: League, player: Player, record: Record) -> list[OwnGame]:
    """Newest first."""
    names = {each.pk: each.name for each in league_players(league)}

    def own(game: PlayedResult, verdict: Verdict) -> OwnGame:
        team, scores = (game.team_a, game.scores) if player.pk in game.team_a else (game.team_b, game.scores[::-1])
        mates = [names.get(pk, Player.ERASED_NAME) for pk in team if pk != player.pk]
        return OwnGame(game.id, game.played_at, verdict, scores, mates)

    games = (game for game in reversed(record.history) if player.pk in game.team_a or player.pk in game.team_b)
    return [own(game, verdict) for verdict, game in zip(record.form[::-1][:GAMES_SHOWN], games, strict=False)]


@per_league
def league_news(league: League) -> Sequence[SyncNews]:
    """What the last sync brought, the busiest players first."""
    profiles = profile_summaries(league) if league.is_lol else {}
    changed = ((player, profiles.get(player.pk, NO_PROFILE).changes) for player in league_players(league))
    news = [SyncNews(player, changes, rank_news(changes)) for player, changes in changed if changes]
    return sorted(news, key=lambda each: -each.changes.games)


def rank_news(changes: Changes) -> RankNews | None:
    before, after = changes.rank_before, changes.rank_after
    if before == after:
        return None
    if after is None:
        return RankNews("now unranked", is_rise=False)
    if before is None:
        return RankNews(f"placed in {rank_label(after)}", is_rise=True)
    if min(before, after) >= MASTER_POINTS or rank_label(before) == rank_label(after):
        return RankNews(f"{signed(after - before)} LP", after > before)
    return RankNews(f"{'up' if after > before else 'down'} to {rank_label(after)}", after > before)
