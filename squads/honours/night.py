"""What a night's players have to brag about."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.db.models import F

from rosters.common.wording import counted
from rosters.models import League, Player
from squads.honours.almanac import POINTS, STANDOUT, VOTED, Almanac, Period, league_almanac
from squads.honours.lanes import league_lanes
from squads.honours.votes import Poll, polls_of
from squads.models import FigureConsent
from squads.results.standings import table_of

FEATS_NAMED = ("kills", "assists", "damage", "vision")


class Honour(NamedTuple):
    title: str
    players: list[Player]
    detail: str
    is_from_scoreboard: bool = False
    result_id: int | None = None


@dataclass(frozen=True)
class NightHonours:
    everything: list[Honour]
    shareable: list[Honour]  # What may leave the login, for Discord or a picture.
    voted_best: dict[int, list[Player]]  # By result id.


def night_honours(league: League, result_ids: Collection[int]) -> NightHonours:
    almanac = league_almanac(league)
    games = sum(1 << place for place, game in enumerate(almanac.records.history) if game.id in result_ids)
    if not games:
        return NightHonours([], [], {})
    night, polls = almanac.among(games), polls_of(league.results.standing().filter(pk__in=result_ids))
    honours = [
        *_best_players(night, polls),
        *_feats(almanac, night),
        *_rivalry(league, games),
        *_climber(league, night),
    ]
    agreed = consenting(league)
    return NightHonours(
        everything=honours,
        shareable=[
            honour
            for honour in honours
            if not honour.is_from_scoreboard or all(player.pk in agreed for player in honour.players)
        ],
        voted_best={
            pk: [almanac.players[winner] for winner in poll.winners if winner in almanac.players]
            for pk, poll in polls.items()
        },
    )


def consenting(league: League) -> set[int]:
    """The ids of the players whose figures may leave the login."""
    consents = FigureConsent.objects.filter(player__league=league, user=F("player__user"))
    return set(consents.values_list("player", flat=True))


def _best_players(night: Period, polls: Mapping[int, Poll]) -> Iterator[Honour]:
    for key, values in ((VOTED, night.voted_best(polls)), (STANDOUT, night.standouts), (POINTS, night.points)):
        board = night.leaderboard(key, values)
        for players, value in board.rows[:1]:
            detail = f"scored {value:,}" if key == POINTS else f"in {counted(int(value), 'game')}"
            yield Honour(
                board.title,
                players,
                f"{detail} each" if len(players) > 1 else detail,
                is_from_scoreboard=key == STANDOUT,
            )


def _feats(almanac: Almanac, night: Period) -> Iterator[Honour]:
    for feat in night.feats:
        if feat.key in FEATS_NAMED:
            is_record = night.games != almanac.all_time.games and feat in almanac.all_time.feats
            detail = f"{feat.value:,}{', a league record' if is_record else ''}"
            yield Honour(feat.title, [feat.player], detail, is_from_scoreboard=True, result_id=feat.result_id)


def _rivalry(league: League, games: int) -> Iterator[Honour]:
    """The hardest fought of those that went on that night, as it stood afterwards."""
    rivalries = league_lanes(league).rivalries((1 << games.bit_length()) - 1)
    for player, rival, role, record in islice((each for each in rivalries if each.record.played & games), 1):
        yield Honour(f"{role.label} rivalry", [player, rival], f"{record} so far", is_from_scoreboard=True)


def _climber(league: League, night: Period) -> Iterator[Honour]:
    """In the table of the night's season, as it stood afterwards."""
    season = league.seasons.filter(starts_at__lte=night.results[-1].played_at).first()
    records = night.almanac.records
    so_far = records.between(season.starts_at if season else None, None) & (1 << night.games.bit_length()) - 1
    came = [row for row in table_of(league, so_far) if row.record.played & night.games]
    best = max(came, key=lambda row: row.movement or 0, default=None)
    if best and best.movement and best.movement > 0:
        detail = f"up {best.movement} to no. {best.place}"
        yield Honour("Biggest climb", [night.almanac.players[best.player_id]], detail)
