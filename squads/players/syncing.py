from riot_sync.keys import key_status
from riot_sync.models import Sync
from riot_sync.syncs import start_sync
from rosters.models import League


def fetch_new_accounts(league: League) -> Sync | None:
    """Start a sync, unless it could only fail for want of a key."""
    return start_sync(league) if key_status().is_working else None
