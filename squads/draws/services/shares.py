"""Share links: the only part of a quick draw that the server ever stores."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from rosters.files.grid import MEGABYTE
from rosters.models import User
from rosters.tokens import digest, link_token
from squads.draws.splits import Split
from squads.draws.summaries import Summary, summarise
from squads.models import Share


class Quota(NamedTuple):
    links: int
    size: int
    refusal: str


ADDRESS_QUOTA = Quota(50, 2 * MEGABYTE, "Your network has made many share links today. Log in, or copy the teams.")
VISITORS_QUOTA = Quota(50_000, 100 * MEGABYTE, "This site has no room for more visitors’ links. Log in to make one.")
USER_QUOTA = Quota(2_000, 20 * MEGABYTE, "You have no room for more share links. Delete some first.")


def share_split(split: Split, user: User | AnonymousUser, address: str, *, ratings: bool) -> tuple[Share, str]:
    return make_share(shared_part(split, ratings=ratings), user, address)


@transaction.atomic
def make_share(summary: Mapping[str, Any], user: User | AnonymousUser, address: str) -> tuple[Share, str]:
    """The link to a draw's summary or a plan's, and the secret that deletes it."""
    key = link_token()
    share = Share(summary=summary, size=len(json.dumps(summary)), key_digest=digest(key))
    if isinstance(user, User):
        share.user = user
        _require_room(user.shares.all(), share, USER_QUOTA)
    else:
        share.visitor = salted_hmac("share", f"{address} {timezone.now().date()}", algorithm="sha256").hexdigest()
        _require_room(Share.objects.filter(user=None, visitor=share.visitor), share, ADDRESS_QUOTA)
        _require_room(Share.objects.filter(user=None), share, VISITORS_QUOTA)
    share.save()
    return share, key


def may_delete(share: Share, user: User | AnonymousUser, key: str) -> bool:
    is_maker = user.is_authenticated and share.user_id == user.pk
    return is_maker or user.is_superuser or constant_time_compare(digest(key), share.key_digest)


def delete_share(share: Share, user: User | AnonymousUser, key: str) -> None:
    if not may_delete(share, user, key):
        raise PermissionDenied("Only its maker can delete a share link.")
    share.delete()


def shared_part(split: Split, *, ratings: bool, ids: Sequence[int] | None = None) -> Summary:
    """Rules and tags stay private even where ratings are shared."""
    summary = summarise(split, ratings=ratings, ids=ids)
    summary["notes"] = []
    if ratings:
        summary["broken_rules"] = []
        for team in (summary["substitutes"], *(team["players"] for team in summary["teams"])):
            for player in team:
                player.pop("tags", None)
                player.pop("positions", None)
    return summary


def _require_room(shares: QuerySet[Share], new: Share, quota: Quota) -> None:
    used = shares.aggregate(links=Count("*"), size=Sum("size", default=0))
    if used["links"] >= quota.links or used["size"] + new.size > quota.size:
        raise ValidationError(quota.refusal)
