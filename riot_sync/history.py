from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from riot_sync.models import Participation, RankChange
from rosters.models import Player


def counted_games(
    who: Player | Iterable[int], queues: Iterable[int], *, up_to: int | None = None
) -> QuerySet[Participation]:
    """The games that count for a player, or for some account ids, newest first.

    With a profile's `archive_mark` as `up_to`, they are the games that the profile was built from.
    """
    accounts = who.account_links.values_list("account", flat=True) if isinstance(who, Player) else who
    games = Participation.objects.filter(account_id__in=accounts, queue__in=queues, can_count=True)
    if up_to is not None:
        games = games.filter(pk__lte=up_to)
    return games.order_by("-played_at", "-match_id")


def rank_history(player: Player) -> list[tuple[datetime, int]]:
    """The player's rank after each change, oldest first: the best Solo/Duo rank of their accounts, else Flex."""
    changes = RankChange.objects.filter(account__links__player=player)
    current, history = {}, []
    for account, at, *ranks in changes.values_list("account", "at", "solo_rank", "flex_rank"):
        current[account] = ranks
        solo, flex = ([rank for rank in queue if rank is not None] for queue in zip(*current.values(), strict=True))
        if solo or flex:
            history.append((at, max(solo or flex)))
    return history
