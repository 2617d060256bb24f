from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from msgspec import Struct

from riot_sync.models import Account
from rosters.common.ranks import APEX_TIERS, DIVISIONS, TIERS, rank_points

SOLO, FLEX = "RANKED_SOLO_5x5", "RANKED_FLEX_SR"


class LeagueEntry(Struct, rename="camel"):
    """A row of league-v4. Those of other modes may have no tier."""

    queue_type: str = ""
    tier: str = ""
    rank: str = ""
    league_points: int = 0


def read_rank(entries: Iterable[LeagueEntry], queue_type: str) -> tuple[int | None, str]:
    """Ladder points and their label."""
    for entry in entries:
        is_apex = entry.tier in APEX_TIERS
        if entry.queue_type == queue_type and (is_apex or (entry.tier in TIERS and entry.rank in DIVISIONS)):
            name = entry.tier.title() if is_apex else f"{entry.tier.title()} {entry.rank}"
            points = rank_points(entry.tier, entry.rank, entry.league_points)
            return max(0, points), f"{name} {entry.league_points} LP"
    return None, ""


@transaction.atomic
def record_ranks(account: Account, entries: list[LeagueEntry], at: datetime) -> None:
    solo, solo_label = read_rank(entries, SOLO)
    flex, flex_label = read_rank(entries, FLEX)
    if (solo, flex) != (account.solo_rank, account.flex_rank):
        account.rank_changes.create(at=at, solo_rank=solo, flex_rank=flex)
    account.update(solo_rank=solo, solo_label=solo_label, flex_rank=flex, flex_label=flex_label, ranks_read_at=at)
