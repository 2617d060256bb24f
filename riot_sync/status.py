"""How a league's syncing stands, for its pages and the command line."""

import math
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from riot_sync.keys import key_status
from riot_sync.models import AccountLink, Sync
from riot_sync.syncs import last_sync
from rosters.models import League, Membership

PROBLEMS_SHOWN = 3
LONGEST_IN_MINUTES = 90


def account_problems(league: League) -> QuerySet[AccountLink]:
    return league.account_links.exclude(account__problem="").select_related("account", "player")


def time_left(sync: Sync) -> str:
    if (seconds := sync.seconds_left) is None:
        return ""
    if seconds <= 60:
        return "under a minute left"
    minutes = math.ceil(seconds / 60)
    return f"about {minutes} minutes left" if minutes <= LONGEST_IN_MINUTES else f"about {minutes / 60:.0f} hours left"


def synced_at(league: League, latest: Sync) -> datetime | None:
    if latest.state == Sync.State.DONE:
        return latest.finished_at
    return league.syncs.filter(state=Sync.State.DONE).values_list("finished_at", flat=True).first()


def status_context(member: Membership, *, lists_accounts: bool = False) -> dict[str, Any]:
    """For riot_sync/status.html. A page that lists the accounts itself shows their problems there."""
    league = member.league
    sync = last_sync(league)
    context: dict[str, Any] = {
        "member": member,
        "league": league,
        "sync": sync,
        "synced_at": sync and synced_at(league, sync),
        "time_left": sync and time_left(sync),
    }
    if member.is_admin and not (sync and sync.is_open):
        context["key"] = None if league.is_demo else key_status()
        problems = [] if lists_accounts else list(account_problems(league)[: PROBLEMS_SHOWN + 1])
        context |= {"problems": problems[:PROBLEMS_SHOWN], "has_more_problems": len(problems) > PROBLEMS_SHOWN}
    return context
