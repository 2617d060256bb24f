"""The honours of a season, and those of one player."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from rosters.models import League, Player
from squads.honours.almanac import ChampionPlayed, Feat, Leaderboard, league_almanac
from squads.honours.lanes import Rivalry, league_lanes
from squads.honours.votes import league_polls
from squads.models import Season
from squads.results.records import league_records
from squads.results.services.seasons import finished_seasons
from squads.results.standings import champions, games_of

RIVALRIES_SHOWN = 5


class Title(NamedTuple):
    season: Season
    players: list[Player]


@dataclass(frozen=True)
class LeagueHonours:
    games: int
    titles: list[Title]
    leaderboards: list[Leaderboard]
    records: list[Feat]
    champions_played: list[ChampionPlayed]
    rivalries: list[Rivalry]


@dataclass(frozen=True)
class PlayerHonours:
    titles: list[Season]
    voted_best: int
    best_by_numbers: int
    points: int
    longest_winning_run: int
    records: list[Feat]  # The league's, which they hold.
    champions_played: list[ChampionPlayed]
    rivalries: list[Rivalry]


def league_honours(league: League, season: Season | None) -> LeagueHonours:
    almanac = league_almanac(league)
    period = almanac.among(games_of(league, season))
    return LeagueHonours(
        games=len(period.results),
        titles=season_titles(league),
        leaderboards=period.leaderboards(league_polls(league)),
        records=period.feats,
        champions_played=period.champions_played(),
        rivalries=list(islice(league_lanes(league).rivalries(period.games), RIVALRIES_SHOWN)),
    )


def player_honours(league: League, player: Player) -> PlayerHonours:
    almanac = league_almanac(league)
    record = almanac.records.of(player.pk)
    period = almanac.all_time
    return PlayerHonours(
        titles=[season for season, players in season_titles(league) if player in players],
        voted_best=period.voted_best(league_polls(league))[player.pk],
        best_by_numbers=period.standouts[player.pk],
        points=period.points[player.pk],
        longest_winning_run=record.longest_winning_run,
        records=[feat for feat in period.feats if feat.player == player],
        champions_played=period.champions_played(by=player),
        rivalries=list(islice(league_lanes(league).rivalries(record.played, of=player), RIVALRIES_SHOWN)),
    )


def season_titles(league: League) -> list[Title]:
    """The champions of each season that is over, latest first."""
    records = league_records(league)
    return [
        Title(season, players)
        for season, end in finished_seasons(league)
        if (players := champions(league, records.between(season.starts_at, end)))
    ]
