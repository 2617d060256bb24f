"""Invented Riot accounts and their matches, by bulk insert."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache
from random import Random

from django.utils import timezone

from riot_sync.archive import participation, read_match
from riot_sync.demo.cast import CAST, TAG, Character
from riot_sync.demo.league import add_rank_history
from riot_sync.demo.replies import invent_reply
from riot_sync.matches import ArchivedSeat, seat_key
from riot_sync.models import Account, Match, Participation, Sync
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot_ids import RiotId
from rosters.models import League, Player

SECRET = "benchmark"
CHARACTERS = [character for character in CAST if character.rank is not None]
HISTORY = timedelta(days=365)
PATTERNS_A_CHARACTER = 150
DUO_SHARE = 0.15


def add_accounts(dice: Random, league: League, players: Sequence[Player], matches: int) -> None:
    """Each player gets an account in the manner of one of the demo's cast, and a share of the matches."""
    cast = [add_account(dice, player) for player in players]
    games = list(invented_games(dice, league, cast, matches))
    Match.objects.bulk_create(match for match, _ in games)
    Participation.objects.bulk_create(
        (participation(match, seat, account.pk) for match, seats in games for account, seat in seats), batch_size=1000
    )
    rebuild_profiles(league, with_news=True)
    league.syncs.create(state=Sync.State.DONE, finished_at=timezone.now(), matches_read=matches)


def add_account(dice: Random, player: Player) -> tuple[Account, Character]:
    character = dice.choice(CHARACTERS)
    key, spelling = seat_key(str(player.pk), SECRET), Account.spelling(RiotId(f"Invented {player.pk}", TAG))
    account = Account.objects.create(is_demo=True, is_imported=True, seat_key=key, **spelling)
    player.account_links.create(league=player.league, account=account)
    add_rank_history(dice, account, character._replace(rank=character.rank + dice.randrange(200)), timezone.now())
    return account, character


def invented_games(
    dice: Random, league: League, cast: Sequence[tuple[Account, Character]], count: int
) -> Iterator[tuple[Match, list[tuple[Account, ArchivedSeat]]]]:
    now = timezone.now()
    for number in range(count):
        place = number % len(cast)
        account, character = cast[place]
        pattern = dice.choice(patterns(character.name))
        own = next(seat for seat in pattern.seats if seat.key == seat_key(character.puuid, SECRET))
        seats = [(account, own)]
        if dice.random() < DUO_SHARE:
            beside = [seat for seat in pattern.seats if seat.team == own.team and seat is not own]
            seats.append((cast[place - 1][0], dice.choice(beside)))
        yield copy_of(pattern, f"{TAG}_{league.pk}_{number}", now - HISTORY * dice.random()), seats


@cache
def patterns(name: str) -> list[Match]:
    """Inventing a whole reply for every match would take minutes, so a character's matches repeat these."""
    dice, friends = Random(name), [character for character in CHARACTERS if character.name == name]
    replies = (invent_reply(dice, friends, dice.random() < 0.5, timezone.now()) for _ in range(PATTERNS_A_CHARACTER))
    return [read_match("", reply, SECRET) for reply in replies]


def copy_of(pattern: Match, code: str, played_at: datetime) -> Match:
    same = {name: getattr(pattern, name) for name in ("queue", "seconds", "is_full_game", "packed_seats")}
    return Match(code=code, played_at=played_at, **same)
