"""The steps that bring an account's listed matches into the archive, a few at a time."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Count, Q

from riot_sync.archive import read_match, seat_accounts, seat_keys
from riot_sync.history import counted_games
from riot_sync.jobs.plan import Job, Plan, Step
from riot_sync.jobs.tournaments import read_tournament_games
from riot_sync.matches import UnreadableMatchError
from riot_sync.merging import merge_accounts
from riot_sync.models import Account, Feed, Match, SeatSecret
from riot_sync.riot.client import PAGE_SIZE, Client
from riot_sync.riot.errors import NotFoundError, UnavailableError
from rosters.models import League
from rosters.models.leagues import Queue

SMALLEST_BATCH, LARGEST_BATCH = 4, 50
NOT_STARTED = datetime.max.replace(tzinfo=UTC)


class UntrackedError(Exception):
    """The account was unlinked, or its league deleted, while the sync ran."""


class Downloads:
    def __init__(self, client: Client, league: League, plan: Plan, deadline: float) -> None:
        self.client, self.league, self.plan, self.deadline = client, league, plan, deadline
        self.secret = SeatSecret.load().value

    def archive_news(self, job: Job, account: Account) -> Step:
        news = account.feeds.get(queue=Feed.NEWS)
        codes = [code for code in news.pending if code not in job.postponed]
        if not codes:
            return Step.ARCHIVE_HISTORY
        job.left = len(codes)
        self.archive(job, account, news, codes[: batch_size(job)])
        return Step.ARCHIVE_NEWS

    def archive_history(self, job: Job, account: Account) -> Step:
        if self.read_back(job, account, self.plan.queues):
            return Step.ARCHIVE_HISTORY
        job.left = 0
        if not account.is_imported:
            account.update(is_imported=True)
        return Step.ARCHIVE_OTHER_QUEUES

    def archive_other_queues(self, job: Job, account: Account) -> Step:
        """Last come tournament-code games, and the queues that the league could count but does not, so that ticking
        one shows its games."""
        if read_tournament_games(self.client, self.league, self.plan, job, account):
            return Step.ARCHIVE_OTHER_QUEUES
        return Step.ARCHIVE_OTHER_QUEUES if self.read_back(job, account, Queue.values) else Step.DONE

    def read_back(self, job: Job, account: Account, queues: Sequence[int]) -> bool:
        """Read a little further back in these queues. False once that is far enough.

        Riot lists ids without times, one queue at a time. Always reading on in the queue that has reached
        back least merges the lists, and every game after that point is then known."""
        feeds = open_feeds(account, queues) if account.latest_codes else []
        if not feeds:
            return False
        feed = max(feeds, key=lambda feed: feed.reached or NOT_STARTED)
        games = counted_games([account.pk], queues).aggregate(
            known=Count("pk"), covered=Count("pk", filter=Q(played_at__gte=feed.reached or NOT_STARTED))
        )
        if games["covered"] >= self.plan.depth:
            return False
        listed = sum(len(each.pending) + PAGE_SIZE * each.has_more for each in feeds)
        job.left = min(self.plan.depth - games["covered"], listed)
        if feed.pending:
            # Smaller steps near the depth, so as not to overshoot it.
            size = min(batch_size(job), (self.plan.depth - games["known"]) // len(feeds)) if feed.reached else 1
            self.archive(job, account, feed, feed.pending[: max(1, size)])
        else:
            self.list_more(account, feed)
        return True

    def list_more(self, account: Account, feed: Feed) -> None:
        # Games played meanwhile push the list down, which repeats some ids but skips none.
        feed.pending = self.client.match_codes(account.platform, account.puuid, feed.listed, feed.queue)
        feed.listed += len(feed.pending)
        feed.has_more, feed.ended_empty = len(feed.pending) == PAGE_SIZE, not feed.pending
        feed.save()

    def archive(self, job: Job, account: Account, feed: Feed, codes: list[str]) -> None:
        matches = Match.objects.in_bulk(codes, field_name="code")
        already_had = list(matches.values())
        for code in codes:
            if code not in matches:
                matches[code] = self.download(account, code)
                with self.still_tracking(account):
                    matches[code].save()  # at once, so that nothing can make us download it again
                if time.monotonic() > self.deadline:
                    break
        if any(lacks_seat(match, account) for match in matches.values()):
            self.client.identity(account.puuid)  # raises if it is the account's PUUID that is out of date
            matches |= {old.code: self.renew(old, account) for old in already_had if lacks_seat(old, account)}

        feed.pending = [code for code in feed.pending if code not in matches]
        times = [matches[code].played_at for code in codes if code in matches and matches[code].seats]
        if matches.keys() >= set(codes):
            feed.reached = min(filter(None, [feed.reached, *times]), default=None)
        with self.still_tracking(account):
            known = account.participations.filter(match__in=matches.values()).count()  # from a friend's list
            seat_accounts(matches.values(), listed_by=account)
            feed.save(update_fields=["pending", "reached"])
        self.plan.matches_read += sum(bool(match.seats) for match in matches.values()) - known
        job.read += len(matches)
        job.left = max(0, job.left - len(matches))

    @contextmanager
    def still_tracking(self, account: Account) -> Iterator[None]:
        """A deletion either comes first and stops us, or waits for the link and then clears what we stored."""
        with transaction.atomic():
            if not self.league.account_links.select_for_update().filter(account=account).values("pk"):
                raise UntrackedError
            yield

    def download(self, account: Account, code: str) -> Match:
        try:
            return read_match(code, self.client.match(account.platform, code), self.secret)
        except NotFoundError:
            return Match(code=code)
        except UnreadableMatchError as error:
            raise UnavailableError("an unreadable match", code) from error

    def renew(self, old: Match, account: Account) -> Match:
        """Fetch again a match that was archived under the site's earlier Riot application."""
        new = self.download(account, old.code)
        if not new.seats:
            return old
        for before, after in zip(old.seats, new.seats, strict=False):
            # The same seat under another name: the account was renamed before it could be looked up again.
            if after.key == account.seat_key and (former := Account.objects.filter(seat_key=before.key).first()):
                merge_accounts(former, account)
        new.pk = old.pk
        Match.objects.filter(pk=old.pk).update(packed_seats=new.packed_seats)
        return new


def open_feeds(account: Account, queues: Sequence[int]) -> list[Feed]:
    known = {feed.queue: feed for feed in account.feeds.all()}
    feeds = [known.get(queue) or Feed(account=account, queue=queue) for queue in queues]
    return [feed for feed in feeds if feed.pending or feed.has_more]


def batch_size(job: Job) -> int:
    """Small at first, so that everyone soon has some games; then doubling, which saves queries."""
    return min(max(SMALLEST_BATCH, job.read), LARGEST_BATCH)


def lacks_seat(match: Match, account: Account) -> bool:
    return bool(match.seats) and seat_keys(account).isdisjoint(seat.key for seat in match.seats)


@transaction.atomic
def postpone(job: Job, account: Account, code: str) -> None:
    """Leave a match that Riot keeps failing on to the next sync, as if it were news."""
    job.postponed.append(code)
    for feed in account.feeds.all():
        feed.pending = [each for each in feed.pending if each != code]
        if feed.queue == Feed.NEWS:
            feed.pending.append(code)
        feed.save(update_fields=["pending"])
