from django.db import transaction

from riot_sync.archive import seat_keys
from riot_sync.models import Account
from riot_sync.profiles import rebuild_profiles


@transaction.atomic
def merge_accounts(duplicate: Account, survivor: Account) -> None:
    """Two rows have turned out to be one Riot account. The survivor gets the history and the players of both."""
    links = list(duplicate.links.select_related("league").order_by("league_id"))
    for link in links:
        link.league.lock()
    duplicate.participations.exclude(match__participations__account=survivor).update(account=survivor)
    duplicate.participations.all().delete()
    duplicate.rank_changes.update(account=survivor)
    survivor.update(former_seat_keys=sorted((seat_keys(survivor) | seat_keys(duplicate)) - {"", survivor.seat_key}))
    problem = f"This is the same account as {survivor}, which another player already has."
    duplicate.update(puuid="", seat_key="", former_seat_keys=[], problem=problem)

    owner_in = dict(survivor.links.values_list("league_id", "player_id"))
    for link in links:
        if link.league_id not in owner_in:
            link.account = survivor
            link.save(update_fields=["account"])
        elif owner_in[link.league_id] == link.player_id:
            link.delete()
        rebuild_profiles(link.league)
    # Where two players claim the account, the duplicate stays to tell the admin so.
    if not duplicate.links.exists():
        duplicate.delete()
