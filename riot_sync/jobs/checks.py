"""The steps that find out who an account is, how it ranks and what it has played. Each returns the next step."""

from django.db import transaction
from django.utils import timezone

from riot_sync.archive import seat_keys
from riot_sync.jobs.plan import Step, first_step
from riot_sync.matches import seat_key
from riot_sync.merging import merge_accounts
from riot_sync.models import Account, Feed, SeatSecret
from riot_sync.ranks import record_ranks
from riot_sync.riot.client import PAGE_SIZE, Client, Identity
from riot_sync.riot_ids import RiotId

LONGEST_LIST = 1000


def identify(client: Client, account: Account) -> Step:
    found = client.look_up(RiotId(account.game_name, account.tag_line))
    if twin := Account.objects.filter(puuid=found.puuid).exclude(pk=account.pk).first():
        respell(twin, found)
        merge_accounts(account, twin)
        return Step.REFUSED
    key = seat_key(found.puuid, SeatSecret.load().value)
    respell(account, found)
    account.update(puuid=found.puuid, seat_key=key, former_seat_keys=sorted(seat_keys(account) - {"", key}))
    return first_step(account)


def respell(account: Account, found: Identity) -> None:
    if riot_id := found.riot_id:
        account.update(**Account.spelling(riot_id))


def locate(client: Client, account: Account) -> Step:
    platform = client.platform(account.puuid)
    if platform == account.platform:
        return Step.ARCHIVE_NEWS
    with transaction.atomic():
        account.feeds.exclude(queue=Feed.NEWS).delete()  # they were places in the old server's lists
        account.update(platform=platform, ranks_read_at=None)
    return Step.LIST_NEWS


def list_news(client: Client, account: Account) -> Step:
    """Note the matches that were not on the list last time. Neither ids nor clocks are trusted to be in order."""
    seen = set(account.latest_codes)
    codes = page = client.match_codes(account.platform, account.puuid, start=0)
    while seen and seen.isdisjoint(page) and len(page) == PAGE_SIZE and len(codes) < LONGEST_LIST:
        page = client.match_codes(account.platform, account.puuid, start=len(codes))
        codes = codes + page
    # The first list only marks the place: history is read by queue, which spends nothing on other modes.
    new = [code for code in codes if code not in seen] if seen else []
    with transaction.atomic():
        news, _ = account.feeds.get_or_create(queue=Feed.NEWS, defaults={"has_more": False})
        if new:
            news.pending = list(dict.fromkeys(new + news.pending))
            news.save(update_fields=["pending"])
            account.feeds.filter(ended_empty=True).update(has_more=True)
        # An empty list can be an outage, so it does not move the mark.
        account.update(latest_codes=codes[:PAGE_SIZE] or account.latest_codes, problem="")
    # Nobody gains a rank without playing. An idle, unranked account may have moved to another server, though.
    is_idle = account.ranks_read_at and not account.is_ranked and not news.pending and (seen or not codes)
    return Step.LOCATE if is_idle else Step.READ_RANKS


def read_ranks(client: Client, account: Account) -> Step:
    record_ranks(account, client.league_entries(account.platform, account.puuid), timezone.now())
    has_played = account.feeds.get(queue=Feed.NEWS).pending
    return Step.READ_NAME if has_played else Step.ARCHIVE_NEWS


def read_name(client: Client, account: Account) -> Step:
    respell(account, client.identity(account.puuid))
    return Step.ARCHIVE_NEWS
