"""A sync runs in short slices, so that one worker thread can serve every league and a kill loses nothing."""

import logging
import time
from collections import Counter
from contextlib import closing
from datetime import timedelta

import msgspec
from django.db import OperationalError, transaction
from django.utils import timezone

from riot_sync import demo, keys
from riot_sync.champions import refresh_champions
from riot_sync.jobs.downloads import Downloads
from riot_sync.jobs.lease import HeldLease, LeaseLostError, take_lease
from riot_sync.jobs.plan import Plan, Step
from riot_sync.jobs.turns import take_turn
from riot_sync.models import Sync
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot.client import Client
from riot_sync.riot.errors import KeyRefusedError, UnavailableError, WaitError
from riot_sync.signals import sync_finished

logger = logging.getLogger(__name__)

SLICE_SECONDS = 2
REBUILD_SECONDS = 15
POSTPONED_IN_AN_OUTAGE = 10


def run_slice(seconds: float = SLICE_SECONDS) -> bool:
    """Work on the sync that has waited longest, if one is due. False if another process is doing that."""
    with take_lease() as lease:
        if lease is None:
            return False
        due = Sync.objects.open().filter(due_at__lte=timezone.now()).order_by("due_at")
        if sync := due.select_related("league").first():
            run_guarded(sync, lease, seconds)
    if sync and not sync.is_open:
        sync_finished.send_robust(Sync, sync=sync)
    return True


def run_guarded(sync: Sync, lease: HeldLease, seconds: float) -> None:
    try:
        Slice(sync, lease, seconds).run()
    except (LeaseLostError, OperationalError) as error:
        sync.state = Sync.State.RUNNING
        logger.warning("Sync %d was interrupted and will resume (%s).", sync.pk, type(error).__name__)
    except Exception:
        sync.state = Sync.State.RUNNING
        if Sync.objects.filter(pk=sync.pk).exists():  # otherwise its league was deleted meanwhile
            logger.exception("Sync %d failed", sync.pk)
            close(sync, Sync.Failure.FAULT)


def close(sync: Sync, failure: str) -> None:
    sync.state = Sync.State.FAILED if failure else Sync.State.DONE
    sync.failure, sync.finished_at, sync.plan_json, sync.matches_left = failure, timezone.now(), {}, 0
    sync.save(force_update=True)


class Slice:
    def __init__(self, sync: Sync, lease: HeldLease, seconds: float) -> None:
        self.sync, self.league, self.lease, self.seconds = sync, sync.league, lease, seconds
        self.plan = msgspec.convert(sync.plan_json, Plan)
        self.key = keys.current_key()

    def run(self) -> None:
        if self.league.is_demo:
            return self.play_demo()
        self.plan.catch_up(self.league)
        if self.plan.jobs and not self.key:
            return self.finish(Sync.Failure.NO_KEY)
        if self.plan.jobs and self.sync.state == Sync.State.QUEUED:
            self.save(wait=0)
            refresh_champions()
        try:
            self.work()
        except WaitError as wait:
            return self.pause(wait.seconds)
        except KeyRefusedError:
            if keys.current_key() != self.key:  # it was replaced while this slice ran
                return self.pause(0)
            keys.note_refused(self.key)
            return self.finish(Sync.Failure.BAD_KEY)
        except UnavailableError:
            return self.finish(Sync.Failure.OUTAGE)
        return self.finish_unless_more()

    def work(self) -> None:
        started = time.monotonic()
        with closing(Client(self.key, self.lease.budget, self.lease.before_call)) as client:
            downloads = Downloads(client, self.league, self.plan, deadline=started + self.seconds)
            try:
                while job := self.plan.next_job():
                    take_turn(job, client, downloads)
                    if time.monotonic() > downloads.deadline:
                        raise WaitError(0)
            finally:
                self.plan.seconds_worked += time.monotonic() - started
                if client.was_answered:
                    keys.note_accepted(self.key)

    def pause(self, seconds: float) -> None:
        self.lease.renew()
        self.save(seconds)
        behind = [job for job in self.plan.jobs if not job.is_built]
        if behind and self.sync.matches_read and time.time() + seconds - self.plan.built_at >= REBUILD_SECONDS:
            players = self.league.players.filter(account_links__account__in=[job.account_id for job in behind])
            rebuild_profiles(self.league, players.distinct())
            self.plan.built_at = time.time()
            for job in behind:
                job.is_built = True
            self.save(seconds)

    def save(self, wait: float) -> None:
        sync, now = self.sync, timezone.now()
        self.count_matches()
        sync.state, sync.plan_json = Sync.State.RUNNING, msgspec.to_builtins(self.plan)
        sync.due_at = now + timedelta(seconds=wait)
        sync.expected_at = now + timedelta(seconds=max(wait, self.seconds_left())) if sync.matches_read else None
        sync.save(force_update=True)

    def count_matches(self) -> None:
        self.sync.matches_read = self.plan.matches_read
        self.sync.matches_left = sum(job.left for job in self.plan.open_jobs())
        self.sync.matches_postponed = sum(len(job.postponed) for job in self.plan.jobs)

    def seconds_left(self) -> float:
        """By our own pace or by the key's limits, whichever is slower."""
        calls: Counter[str] = Counter()
        for job in self.plan.open_jobs():
            calls[job.region] += job.left
        by_limits = [self.lease.budget.seconds_for(region, count, time.time()) for region, count in calls.items()]
        pace = self.plan.seconds_worked / max(1, sum(job.read for job in self.plan.jobs))
        return max([self.sync.matches_left * pace, *by_limits])

    @transaction.atomic
    def finish_unless_more(self) -> None:
        self.league.lock()  # so that no account is linked between this look and the end
        self.plan.catch_up(self.league)
        if self.plan.open_jobs():
            return self.save(wait=0)
        self.count_matches()
        steps = {job.step for job in self.plan.jobs}
        nothing_worked = Step.FAILED in steps and Step.DONE not in steps
        is_outage = nothing_worked or self.sync.matches_postponed >= POSTPONED_IN_AN_OUTAGE
        return self.finish(Sync.Failure.OUTAGE if is_outage else "")

    @transaction.atomic
    def finish(self, failure: str) -> None:
        self.league.lock()  # before the lease's row, as `start_sync` does, or the two could deadlock
        self.lease.renew()
        self.count_matches()
        rebuild_profiles(self.league, with_news=not failure)
        close(self.sync, failure)

    @transaction.atomic
    def play_demo(self) -> None:
        self.sync.matches_read = demo.play_new_games(self.league)
        rebuild_profiles(self.league, with_news=True)
        close(self.sync, "")
