"""Where a sync has got to with each account. Every step is safe to repeat, so a plan may be a slice behind."""

from enum import IntEnum

from msgspec import Struct

from riot_sync.models import Account
from rosters.models import League


class Step(IntEnum):
    """The earliest step of any account is taken first."""

    IDENTIFY = 1
    LOCATE = 2
    LIST_NEWS = 3
    READ_RANKS = 4
    READ_NAME = 5
    ARCHIVE_NEWS = 6
    ARCHIVE_HISTORY = 7
    ARCHIVE_OTHER_QUEUES = 8
    DONE = 9
    REFUSED = 10  # Riot has no games to give for the account, or the league no longer tracks it
    FAILED = 11  # Riot kept failing on it


def first_step(account: Account) -> Step:
    if not account.puuid:
        return Step.IDENTIFY
    return Step.LIST_NEWS if account.platform else Step.LOCATE


class Job(Struct, omit_defaults=True):
    account_id: int
    step: Step
    region: str = ""
    read: int = 0
    left: int = 0
    lookups: int = 0
    failing: str = ""  # the match that Riot last failed on, if it was a match
    failures: int = 0
    postponed: list[str] = []
    tournament_codes: list[str] | None = None  # those that the league has not had, oldest first, once listed
    is_built: bool = True  # whether its player's profile has caught up


class Plan(Struct):
    jobs: list[Job] = []
    depth: int = 0
    queues: list[int] = []
    matches_read: int = 0  # each once, though it counts in the `read` of every account that played in it
    seconds_worked: float = 0
    built_at: float = 0

    def catch_up(self, league: League) -> None:
        """Take in the accounts and settings that changed while the sync ran."""
        league.refresh_from_db(fields=["history_depth", "queues", "reads_tournament_games"])
        reaches_further = (league.history_depth, league.queues) != (self.depth, self.queues)
        self.depth, self.queues = league.history_depth, league.queues
        known = {job.account_id: job for job in self.jobs}
        accounts = Account.objects.filter(links__league=league).only("puuid", "platform", "is_imported")
        self.jobs = [
            known.get(account.pk) or Job(account.pk, first_step(account), left=0 if account.is_imported else self.depth)
            for account in accounts
        ]
        for job in self.jobs:
            if reaches_further and job.step in (Step.ARCHIVE_OTHER_QUEUES, Step.DONE):
                job.step = Step.ARCHIVE_HISTORY

    def open_jobs(self) -> list[Job]:
        return [job for job in self.jobs if job.step < Step.DONE]

    def next_job(self) -> Job | None:
        """Accounts take turns, so everyone's newest games come first."""
        return min(self.open_jobs(), key=lambda job: (job.step, job.read), default=None)
