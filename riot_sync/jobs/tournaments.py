"""Finds the games that a league's players made with a tournament code: the only custom games that Riot lists."""

from collections import Counter
from contextlib import suppress

from riot_sync.jobs.plan import Job, Plan
from riot_sync.models import Account, TournamentGame
from riot_sync.riot.client import Client
from riot_sync.riot.errors import NotFoundError
from riot_sync.signals import tournament_game_found
from rosters.models import League

MOST_SEATS = 6


def read_tournament_games(client: Client, league: League, plan: Plan, job: Job, account: Account) -> bool:
    """Go one call further. False once this account has nothing to add.

    A game is fetched only when enough of the league's accounts list it, and then once."""
    if not league.reads_tournament_games:
        return False
    if job.tournament_codes is None:
        listed = client.match_codes(account.platform, account.puuid, start=0, kind="tourney")
        taken = set(league.tournament_games.filter(code__in=listed).values_list("code", flat=True))
        job.tournament_codes = [code for code in dict.fromkeys(reversed(listed)) if code not in taken]
        return True
    seats = Counter(code for each in plan.jobs for code in each.tournament_codes or ())
    failed = {code for each in plan.jobs for code in each.postponed}
    code = next((code for code in job.tournament_codes if seats[code] >= MOST_SEATS and code not in failed), None)
    if code is None:
        return False
    with suppress(NotFoundError):  # Riot has held such games back for weeks, so the next sync asks again.
        tournament_game_found.send(League, league=league, code=code, body=client.match(account.platform, code))
        TournamentGame.objects.get_or_create(league=league, code=code)
    for each in plan.jobs:
        if each.tournament_codes and code in each.tournament_codes:
            each.tournament_codes.remove(code)
    return True
