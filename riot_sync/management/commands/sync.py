import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from riot_sync.jobs.slices import run_slice
from riot_sync.jobs.worker import BUSY_SECONDS, seconds_until_due
from riot_sync.models import Sync
from riot_sync.status import account_problems, time_left
from riot_sync.syncs import start_sync
from rosters.models import League

BAR = "{desc} |{bar}| {n_fmt}/{total_fmt} games{postfix}"


class Command(BaseCommand):
    help = "Sync one league, or all of them, with Riot now. The site may be running or not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("league", nargs="?", metavar="LEAGUE", help="the league's slug, as in its address")

    def handle(self, *args: Any, league: str | None, **options: Any) -> None:
        syncs = [start_sync(each) for each in chosen_leagues(league)]
        if not syncs:
            self.stdout.write("There is no League of Legends league to sync yet.")
        for sync in syncs:
            try:
                self.follow(sync)
            except Sync.DoesNotExist:
                self.stdout.write(f"{sync.league.slug}: the league was deleted meanwhile.")
                continue
            if sync.state == Sync.State.DONE:
                self.stdout.write(f"{sync.league.slug}: synced, {sync.matches_read:,} games read.")
            for link in account_problems(sync.league):
                self.stderr.write(f"{sync.league.slug}: {link.account}: {link.account.problem}")
        if failed := [f"{sync.league.slug}: {sync.problem}" for sync in syncs if sync.failure]:
            raise CommandError("\n".join(failed))

    def follow(self, sync: Sync) -> None:
        """Do the work here, or watch while the site's worker does."""
        with tqdm(desc=sync.league.slug, total=1, bar_format=BAR) as bar:
            while sync.is_open:
                wait = seconds_until_due() if run_slice() else BUSY_SECONDS
                sync.refresh_from_db()
                bar.n, bar.total = sync.matches_read, sync.matches_total
                bar.set_postfix_str(time_left(sync))
                time.sleep(min(wait or 0, BUSY_SECONDS))


def chosen_leagues(slug: str | None) -> list[League]:
    leagues = League.objects.filter(kind=League.Kind.LOL)
    if slug is None:
        return list(leagues)
    if league := leagues.filter(slug=slug).first():
        return [league]
    slugs = ", ".join(leagues.values_list("slug", flat=True)) or "none"
    raise CommandError(f"No League of Legends league has the slug {slug!r}. This site has: {slugs}.")
