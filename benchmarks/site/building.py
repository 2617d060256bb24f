"""The two sites that are measured: the demo, and a large invented one."""

import sqlite3
import time
from contextlib import closing
from random import Random

from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection, transaction

from benchmarks.scratch import Options
from benchmarks.site.archive import add_accounts
from benchmarks.site.seasons import Past
from riot_sync.models import Account, Match
from rosters.models import League, Membership, Player, User
from rosters.players.services.ratings import rate_players
from squads.lifecycle import demo
from squads.models import Result

LOL, RATED = League.Kind.LOL, League.Kind.RATED
LARGE = {"size": 300, "results": 5000}
SMALL = {"size": 20, "results": 40}
LARGE_MATCHES, ALL_MATCHES = 60_000, 200_000
SMALL_LOL_LEAGUES, SMALL_RATED_LEAGUES = 85, 13
LARGE_SLUGS = ("large", "large-rated")


def demo_site(options: Options) -> list[League]:
    """The demo has no rated league, so it gets one of its own size."""
    demo.open_demo()
    league = League.objects.get()
    return [league, add_league(Random(options.seed), "rated", RATED, league.players.count(), league.results.count())]


def large_site(options: Options) -> list[League]:
    """Replaces all that the database holds, and returns the two large leagues."""
    began, is_sqlite = time.perf_counter(), connection.vendor == "sqlite"
    if is_sqlite and options.large_site.exists():
        connection.ensure_connection()
        with closing(sqlite3.connect(options.large_site)) as kept:
            kept.backup(connection.connection)
        call_command("migrate", verbosity=0)
    else:
        call_command("flush", interactive=False)
        add_leagues(Random(options.seed))
        with connection.cursor() as cursor:
            # PostgreSQL would soon analyse the new rows by itself.
            cursor.execute(*(("VACUUM INTO %s", [str(options.large_site)]) if is_sqlite else ("VACUUM ANALYZE",)))
    counts = {"leagues": League, "logins": User, "Riot accounts": Account, "matches": Match, "results": Result}
    contents = ", ".join(f"{model.objects.count():,} {name}" for name, model in counts.items())
    print(f"The large site has {contents} (ready in {time.perf_counter() - began:.0f} s).")
    return [League.objects.get(slug=slug) for slug in LARGE_SLUGS]


@transaction.atomic
def add_leagues(dice: Random) -> None:
    add_league(dice, LARGE_SLUGS[0], LOL, matches=LARGE_MATCHES, **LARGE)
    add_league(dice, LARGE_SLUGS[1], RATED, **LARGE)
    for number in range(SMALL_LOL_LEAGUES):
        matches = len(range(number, ALL_MATCHES - LARGE_MATCHES, SMALL_LOL_LEAGUES))
        add_league(dice, f"small-{number}", LOL, matches=matches, **SMALL)
    for number in range(SMALL_RATED_LEAGUES):
        add_league(dice, f"small-rated-{number}", RATED, **SMALL)


def add_league(dice: Random, slug: str, kind: str, size: int, results: int, matches: int = 0) -> League:
    """Every player has a login, and the first owns the league. As a demo, it is left out of the nightly sync."""
    league = League.objects.create(name=slug.title(), slug=slug, kind=kind, is_demo=True)
    users = User.objects.bulk_create(User(username=f"{slug}-{n}", password=make_password(None)) for n in range(size))
    owner, *_ = Membership.objects.bulk_create(
        Membership(league=league, user=user, level="member" if place else "owner") for place, user in enumerate(users)
    )
    players = Player.objects.bulk_create(
        Player(league=league, name=f"Player {place:03}", user=user) for place, user in enumerate(users)
    )
    if league.is_lol:
        add_accounts(dice, league, players, matches)
    else:
        rate_players(owner, {player: dice.randint(10, 100) / 10 for player in players})
    Past(dice, owner, players, results).store()
    return league
