from typing import Any

from django.dispatch import receiver

from riot_sync.profiles import rebuild_profiles
from riot_sync.syncs import sync_if_possible
from rosters.leagues.signals import league_changed
from rosters.models import League


@receiver(league_changed)
def recount_games(league: League, fields: set[str], **kwargs: Any) -> None:
    """A profile counts only the games of the league's queues."""
    if "queues" in fields:
        rebuild_profiles(league)


@receiver(league_changed)
def reach_further(league: League, fields: set[str], **kwargs: Any) -> None:
    if fields & {"queues", "history_depth", "reads_tournament_games"}:
        sync_if_possible(league)
