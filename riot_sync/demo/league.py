from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from riot_sync.archive import read_match, seat_accounts
from riot_sync.demo.cast import BY_NAME, CAST, TAG, Character
from riot_sync.demo.replies import invent_reply
from riot_sync.matches import seat_key
from riot_sync.models import Account, Match, RankChange, Sync
from riot_sync.profiles import rebuild_profiles
from riot_sync.ranks import FLEX, SOLO, LeagueEntry, record_ranks
from riot_sync.riot_ids import RiotId
from rosters.common.ranks import DIVISION_POINTS, DIVISIONS, MASTER_POINTS, TIER_POINTS, TIERS
from rosters.models import League
from rosters.players.services.players import add_player
from rosters.tokens import link_token

SEED = 7
HISTORY = timedelta(days=90)
RANK_READINGS = 15
DUO_SHARE = 0.5
POINTS_A_GAME = 21
FLEX_LAG = 230
PLAYERS_A_NIGHT = 6


class Fixture(NamedTuple):
    friends: list[Character]
    won: bool
    played_at: datetime


@transaction.atomic
def populate(league: League) -> None:
    """Fill an empty league, and mark it as a demo."""
    league.is_demo = True
    league.save(update_fields=["is_demo"])
    dice, yesterday = Random(SEED), timezone.now() - timedelta(days=1)
    for character in CAST:
        add_rank_history(dice, add_character(league, character), character, yesterday)
    play(dice, league, [fixture for character in CAST for fixture in past_games(dice, character, yesterday)])
    rebuild_profiles(league, with_news=True)
    # One more night, so that the league's page has news.
    games = play_new_games(league)
    rebuild_profiles(league, with_news=True)
    league.syncs.create(state=Sync.State.DONE, finished_at=timezone.now(), matches_read=games)


@transaction.atomic
def play_new_games(league: League) -> int:
    """What a sync does in a demo league. Returns the number of games."""
    dice, now = Random(SEED + league.syncs.count()), timezone.now()
    accounts = list(Account.objects.filter(links__league=league, is_demo=True, is_imported=True))
    fixtures: list[Fixture] = []
    for account in dice.sample(accounts, min(PLAYERS_A_NIGHT, len(accounts))):
        character = BY_NAME[account.game_name]
        results = [character.streak > 0 if character.streak else dice.random() < 0.5 for _ in range(dice.randint(1, 3))]
        fixtures += [Fixture([character], won, now - timedelta(milliseconds=age)) for age, won in enumerate(results)]
        if account.solo_rank is not None:
            gain = POINTS_A_GAME * (2 * sum(results) - len(results))
            record_ranks(account, entries(max(0, account.solo_rank + gain), account.flex_rank), now)
    play(dice, league, fixtures)
    return len(fixtures)


def add_character(league: League, character: Character) -> Account:
    key, spelling = seat_key(character.puuid, str(league.pk)), Account.spelling(RiotId(character.name, TAG))
    account = Account.objects.create(is_demo=True, is_imported=True, seat_key=key, **spelling)
    league.account_links.create(player=add_player(league, character.name), account=account)
    return account


def add_rank_history(dice: Random, account: Account, character: Character, end: datetime) -> None:
    if character.rank is None:
        return
    flex = character.rank - FLEX_LAG if character.plays_flex else None
    record_ranks(account, entries(character.rank, flex), end)
    solo, earlier = character.rank, []
    for step in range(1, RANK_READINGS):
        solo = max(0, solo - round(dice.gauss(8, 35)))
        at = end - HISTORY * step / RANK_READINGS
        earlier.append(RankChange(account=account, at=at, solo_rank=solo, flex_rank=flex))
    RankChange.objects.bulk_create(earlier)


def entries(solo: int, flex: int | None) -> list[LeagueEntry]:
    return [entry(queue_type, points) for queue_type, points in ((SOLO, solo), (FLEX, flex)) if points is not None]


def entry(queue_type: str, points: int) -> LeagueEntry:
    if points >= MASTER_POINTS:
        return LeagueEntry(queue_type, "MASTER", "I", points - MASTER_POINTS)
    tier, rest = divmod(points, TIER_POINTS)
    division, league_points = divmod(rest, DIVISION_POINTS)
    return LeagueEntry(queue_type, TIERS[tier], DIVISIONS[division], league_points)


def past_games(dice: Random, character: Character, end: datetime) -> Iterator[Fixture]:
    for age in range(character.games):
        friends = [character]
        if character.duo and dice.random() < DUO_SHARE:
            friends.append(BY_NAME[character.duo])
        win_chance = 0.62 if len(friends) > 1 else 0.5
        won = character.streak > 0 if age < abs(character.streak) else dice.random() < win_chance
        yield Fixture(friends, won, end - HISTORY * (age + dice.random()) / character.games)


def play(dice: Random, league: League, fixtures: list[Fixture]) -> None:
    # Invented seats need no secret. Hashing them by league keeps two demo leagues' games apart.
    matches = [read_match(f"{TAG}_{link_token()}", invent_reply(dice, *each), str(league.pk)) for each in fixtures]
    seat_accounts(Match.objects.bulk_create(matches))
