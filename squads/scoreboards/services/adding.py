"""Adding the games of replays and JSON files. The files are read before the lock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import IO

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone

from riot_sync.champions import champion_list
from riot_sync.tasks import read_champions
from rosters.common import access
from rosters.common.background import wake
from rosters.models import League, Membership
from squads.models import Night, Scoreboard, TeamSheet
from squads.results.checks import EARLIEST, FUTURE_ALLOWED
from squads.scoreboards.accounts import Accounts, score_lines
from squads.scoreboards.entries import Entry, load_entries
from squads.scoreboards.formats import Reading, TooManyError, read_files
from squads.scoreboards.formats.game import PlayedGame
from squads.scoreboards.services.completing import fill_gaps
from squads.scoreboards.services.naming import add_as_players, spread_news
from squads.scoreboards.services.placing import Placer

MOST_WAITING = 1000
BAD_DATE = "A game cannot be dated in the future, or before 1900."


class Outcome(models.TextChoices):
    ADDED = "added"
    ALREADY_HERE = "already_here"
    REFUSED = "refused"


@dataclass(frozen=True)
class Receipt:
    """What became of one game of an upload."""

    source: str
    outcome: Outcome
    scoreboard: Scoreboard | None = None
    reason: str = ""


def read_games(files: Iterable[tuple[str, IO[bytes]]]) -> list[Reading]:
    try:
        return read_files(files)
    except TooManyError as error:
        raise ValidationError({"file": str(error)}) from error


@transaction.atomic
def add_games(
    member: Membership,
    readings: Sequence[Reading],
    *,
    lineup: TeamSheet | None = None,
    night: Night | None = None,
    played_at: datetime | None = None,
    add_players: bool = False,
    is_history: bool = False,
) -> list[Receipt]:
    """`lineup` or `night` is where they were dropped, and `played_at` the time of those that carry no date."""
    league = member.league
    if add_players:
        access.require_level(member, access.ADMIN)
    if played_at and not _is_possible(played_at):
        raise ValidationError({"played_at": BAD_DATE})
    league.lock()
    nearby = _sheets_near(league, lineup, night)
    games = {game.digest: game for _, game, _ in readings if game}
    known = {each.digest: each for each in league.scoreboards.filter(digest__in=games)}
    fill_gaps(league, {digest: games[digest] for digest in known})
    again, entries, receipts = list(known.values()), [], []
    for source, game, problem in readings:
        if game is None or (game.played_at and not _is_possible(game.played_at)):
            receipts.append(Receipt(source, Outcome.REFUSED, reason=problem or BAD_DATE))
        elif game.digest in known:
            receipts.append(Receipt(source, Outcome.ALREADY_HERE, known[game.digest]))
        else:
            # One file on a line-up's page is that line-up's game. Of several, any may be.
            entries.append(_entry(member, game, played_at, lineup if len(readings) == 1 else None))
            known[game.digest] = entries[-1].scoreboard
            receipts.append(Receipt(source, Outcome.ADDED, known[game.digest]))
    if add_players:
        # A game that is here counts as it is stored, so that sending it again brings back nobody who was erased.
        here = load_entries(league.scoreboards.filter(pk__in=[each.pk for each in again]))
        stored = {entry.scoreboard.digest: entry.lines for entry in here}
        add_as_players(member, (stored[key] if key in stored else score_lines(game) for key, game in games.items()))
    if again or add_players:  # Their seats may be known by now.
        resent = league.scoreboards.filter(pk__in=[each.pk for each in again])
        spread_news(member, Accounts(league), league.scoreboards.all() if add_players else resent)
        fresh = resent.in_bulk()
        for each in again:
            each.result_id, each.contradicts_id = fresh[each.pk].result_id, fresh[each.pk].contradicts_id
    if entries:
        _add_new(member, entries, nearby, is_history)
    return receipts


def _add_new(member: Membership, entries: list[Entry], nearby: list[int], is_history: bool) -> None:
    accounts = Accounts(member.league)
    for entry in entries * 2:  # The second time round knows those who were renamed between two of the games.
        accounts.recognise(entry.lines)
    Placer(member, accounts).place(entries, nearby, is_history=is_history)
    if member.league.scoreboards.filter(result=None).count() > MOST_WAITING:
        raise ValidationError(f"{MOST_WAITING:,} scoreboards at most can wait for an answer. Settle some first.")
    numbered = {line.champion for entry in entries for line in entry.lines if line.champion.isdecimal()}
    if numbered and not member.league.is_demo and numbered - champion_list().listed.keys():
        wake(read_champions)


def _entry(member: Membership, game: PlayedGame, played_at: datetime | None, lineup: TeamSheet | None) -> Entry:
    scoreboard = Scoreboard(
        league=member.league,
        sheet=lineup,
        digest=game.digest,
        minutes=game.minutes,
        winner=game.winner,
        played_at=game.played_at or played_at,
        added_by_id=member.user_id,
    )
    return Entry(scoreboard, score_lines(game), game.are_roles_guessed)


def _sheets_near(league: League, lineup: TeamSheet | None, night: Night | None) -> list[int]:
    if night:
        return list(league.sheets.filter(rounds__night=night).values_list("pk", flat=True))
    return [lineup.pk] if lineup else []


def _is_possible(played_at: datetime) -> bool:
    return EARLIEST <= played_at <= timezone.now() + FUTURE_ALLOWED
