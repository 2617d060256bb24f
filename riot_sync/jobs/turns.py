"""Takes one account one step further, and decides what a failure means for it."""

import logging
from typing import assert_never

from django.db import OperationalError

from riot_sync.jobs import checks
from riot_sync.jobs.downloads import Downloads, UntrackedError, postpone
from riot_sync.jobs.lease import LeaseLostError
from riot_sync.jobs.plan import Job, Step
from riot_sync.models import Account
from riot_sync.riot.client import REGION_OF, Client
from riot_sync.riot.errors import KeyRefusedError, NotFoundError, StalePuuidError, UnavailableError, WaitError

logger = logging.getLogger(__name__)

RETRY_SECONDS = (0.25, 1, 3, 8)
MOST_LOOKUPS = 3
UNKNOWN_ID = "Riot does not know this Riot ID. Correct its spelling or tag, or add the new one if it was renamed."
NO_GAME = "Riot has no League of Legends record for this account."
NO_SERVER = "Riot cannot say which server this account is on. It may never have played. The next sync asks again."
NO_RANK = "Riot did not give this account's rank last time. The next sync tries again."
NO_ANSWER = "This account could not be read last time. The next sync tries again."


def take_turn(job: Job, client: Client, downloads: Downloads) -> None:
    """Raises only what stops the whole sync, for a while or for good."""
    tracked = Account.objects.filter(pk=job.account_id, links__league=downloads.league)
    account = tracked.first()
    if account is None:
        job.step = Step.REFUSED
        return
    job.region, job.is_built = REGION_OF.get(account.platform, ""), False
    try:
        job.step = take_step(job, account, client, downloads)
        job.failures = 0
    except UntrackedError:
        job.step = Step.REFUSED
    except NotFoundError:
        give_up(job, account, Step.REFUSED, UNKNOWN_ID if job.step == Step.IDENTIFY else NO_GAME)
    except StalePuuidError:
        look_up_again(job, account)
    except UnavailableError as error:
        retry_or_skip(job, account, client, error.match_code)
    except (WaitError, KeyRefusedError, LeaseLostError, OperationalError):
        raise
    except Exception:
        if tracked.exists():  # otherwise the database refused a row for an account that had just gone
            logger.exception("Step %s failed for account %d", job.step.name, job.account_id)
            retry_or_skip(job, account, client, "")


def take_step(job: Job, account: Account, client: Client, downloads: Downloads) -> Step:  # noqa: C901
    if not account.puuid:  # another league's sync may have found it stale since this job began
        job.step = Step.IDENTIFY
    match job.step:
        case Step.IDENTIFY:
            return checks.identify(client, account)
        case Step.LOCATE:
            return checks.locate(client, account)
        case Step.LIST_NEWS:
            return checks.list_news(client, account)
        case Step.READ_RANKS:
            return checks.read_ranks(client, account)
        case Step.READ_NAME:
            return checks.read_name(client, account)
        case Step.ARCHIVE_NEWS:
            return downloads.archive_news(job, account)
        case Step.ARCHIVE_HISTORY:
            return downloads.archive_history(job, account)
        case Step.ARCHIVE_OTHER_QUEUES:
            return downloads.archive_other_queues(job, account)
        case Step.DONE | Step.REFUSED | Step.FAILED:
            return job.step
        case _:
            assert_never(job.step)


def look_up_again(job: Job, account: Account) -> None:
    account.update(puuid="")
    job.step = Step.IDENTIFY
    job.lookups += 1
    if job.lookups > MOST_LOOKUPS:
        give_up(job, account, Step.FAILED, NO_ANSWER)


def retry_or_skip(job: Job, account: Account, client: Client, match_code: str) -> None:
    job.failures = job.failures + 1 if job.failing == match_code else 1
    job.failing = match_code
    if job.failures <= len(RETRY_SECONDS):
        raise WaitError(RETRY_SECONDS[job.failures - 1])
    client.test_key()  # if this fails too, the trouble is not with one match or account
    job.failures = 0
    if match_code:
        postpone(job, account, match_code)
    elif job.step != Step.LOCATE:
        give_up(job, account, Step.FAILED, NO_ANSWER)
    elif account.platform:  # it was only asked whether it had moved
        job.step = Step.ARCHIVE_NEWS
    else:  # Riot answers 500 for good for some accounts, so this is no sign of an outage
        give_up(job, account, Step.REFUSED, NO_SERVER)


def give_up(job: Job, account: Account, step: Step, problem: str) -> None:
    if job.step == Step.READ_RANKS:  # the games can be read all the same
        step, problem = Step.ARCHIVE_NEWS, NO_RANK
    elif job.step == Step.READ_NAME:
        step, problem = Step.ARCHIVE_NEWS, ""
    job.step = step
    account.update(problem=problem)
