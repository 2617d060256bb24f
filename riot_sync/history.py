from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from riot_sync.models import AccountLink, Participation, RankChange
from rosters.models import Player


def account_ids(player_id: int) -> QuerySet[AccountLink, int]:
    return AccountLink.objects.filter(player=player_id).values_list("account_id", flat=True)


def counted_games(
    who: Player | Iterable[int], queues: Iterable[int], *, up_to: int | None = None
) -> QuerySet[Participation]:
    """The games that count for a player, or for some account ids, newest first.

    With a profile's `archive_mark` as `up_to`, they are the games that the profile was built from.
    """
    accounts = account_ids(who.pk) if isinstance(who, Player) else who
    games = Participation.objects.filter(account_id__in=accounts, queue__in=queues, can_count=True)
    if up_to is not None:
        games = games.filter(pk__lte=up_to)
    return games.order_by("-played_at", "-match_id")


def rank_history(player: Player) -> list[tuple[datetime, int]]:
    """The player's rank after each change, oldest first: the best Solo/Duo rank of their accounts, else Flex."""
    current: dict[int, RankChange] = {}
    history = []
    for change in RankChange.objects.filter(account__links__player=player):
        current[change.account_id] = change
        solo = [each.solo_rank for each in current.values() if each.solo_rank is not None]
        flex = [each.flex_rank for each in current.values() if each.flex_rank is not None]
        if solo or flex:
            history.append((change.at, max(solo or flex)))
    return history
