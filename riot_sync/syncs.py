"""Starting syncs, by hand and by the clock."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, OuterRef, Subquery
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from riot_sync import keys
from riot_sync.jobs.worker import wake_worker
from riot_sync.models import Sync
from rosters.models import League

NIGHTLY_HOUR = 4
OUTAGE_RETRY = timedelta(minutes=15)
SYNCS_KEPT = 100


@transaction.atomic
def start_sync(league: League, *, is_nightly: bool = False) -> Sync:
    """Returns the open sync if there is one."""
    if not league.is_lol:
        raise ValidationError("Only a League of Legends league syncs with Riot.")
    league.lock()
    sync = league.syncs.open().first()
    if sync is None:
        sync = league.syncs.create(is_nightly=is_nightly)
        league.syncs.filter(pk__in=list(league.syncs.values_list("pk", flat=True)[SYNCS_KEPT:])).delete()
    wake_worker()
    return sync


def sync_if_possible(league: League) -> Sync | None:
    """After a change that calls for more games: start a sync, unless it could fetch none."""
    can_fetch = not league.is_demo and keys.key_status().is_working and league.account_links.exists()
    return start_sync(league) if can_fetch else None


def last_sync(league: League) -> Sync | None:
    """The latest, whether it is open, done or failed."""
    return league.syncs.defer("plan_json").first()


@sensitive_variables()
def save_key(secret: str) -> None:
    """Test and keep the site's key, and resume whatever was waiting for one."""
    keys.store_key(secret)
    start_due_syncs()


def start_due_syncs() -> None:
    key = keys.key_status()
    if key.state == keys.KeyState.MISSING:
        return
    latest = Sync.objects.filter(league=OuterRef("pk")).values("pk")[:1]
    leagues = League.objects.filter(is_demo=False, kind=League.Kind.LOL).annotate(
        latest_id=Subquery(latest), linked_at=Max("account_links__created_at")
    )
    tracking = list(leagues.filter(linked_at__isnull=False))
    syncs = Sync.objects.defer("plan_json").in_bulk([league.latest_id for league in tracking if league.latest_id])
    for league in tracking:
        if is_due(syncs.get(league.latest_id), league.linked_at, key):
            start_sync(league, is_nightly=True)


def is_due(last: Sync | None, linked_at: datetime, key: keys.KeyStatus) -> bool:
    if last is None:
        return True
    if last.finished_at is None:
        return False
    now = timezone.now()
    return (
        last.created_at < last_nightly_time(now)
        or (key.is_working and (last.needs_key or linked_at > last.finished_at))
        or (last.failure == Sync.Failure.OUTAGE and now - last.finished_at >= OUTAGE_RETRY)
    )


def last_nightly_time(now: datetime) -> datetime:
    local = now.astimezone(timezone.get_default_timezone())
    today = local.replace(hour=NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
    return today if today <= local else today - timedelta(days=1)
